"""The evaluator and Python's Jinja2 agree on generated templates, failures included."""

# A few template forms are longer than a line, and a break would change their text.
# ruff: noqa: E501

import random
import re
import subprocess

import jinja2
import pytest

PRELUDE = (
    "{% set n = 7 %}{% set version = '1.20.3' %}{% set words = ['b', 'A', 'c', 'b'] %}"
    "{% set table = {'x': 1, 'y': 20} %}{% set ns = namespace(total=0) %}{% set log = [] %}"
)

# Each <kind> is replaced by one of that kind's forms. At the depth limit only leaves are chosen.
LEAVES = {
    "int": "0 ; 1 ; 2 ; 3 ; -1 ; -4 ; 12 ; 1_000 ; n ; table.x ; table['y']",
    "small": "0 ; 1 ; 2 ; 3 ; 5 ; -1 ; -2",
    "float": "0.5 ; 2.0 ; -1.25 ; 1e3 ; 2.675 ; 1e-5 ; 1e17",
    "str": """
        '' ; 'a' ; 'b' ; '.' ; ' two  words ' ; "it's" ; 'Mixed-case_1' ; '12' ; '3.10' ;
        'a\\nb' ; version""",
    "bool": "true ; false ; True ; False",
    "strs": "[] ; words ; ['x'] ; ['10', '9', 'é']",
    "ints": "[] ; [3, 1, 2] ; [0, 0, -5,]",
    "any": "none ; table ; () ; (1,) ; 'é' ; 4",
    "name": "a ; b ; n",
    "block": """
        text ; {{ n }} ; {{ a | default('no') }} ; {{ b is defined }} ; {# note #} ; { ; %} ;
        {{ ns.total }}""",
}
FORMS = {
    "int": """
        (<int> + <int> * <int>) ; (<int> - <int> - <int>) ; (<int> // <int>) ;
        (<int> % <int>) ; (n ** 2 ** 1) ; (-<int> | abs) ; (<str> | length) ;
        (<strs> | count) ; (<str> | int) ; (<str> | int(5)) ; (<float> | int) ;
        <str>.find(<str>) ; <str>.rfind(<str>) ; <str>.count(<str>) ; <str>.index(<str>) ;
        <strs>.count(<str>) ; <strs>.index(<str>) ; (<ints> | sum) ; ((<ints> + [1]) | max) ;
        ((<ints> + [1]) | min) ; table.get(<str>, 0) ; (<int> if <bool> else <int>) ;
        (<int> or <int>) ; (<int> and <int>) ; ('ff' | int(base=16)) ; (<bool> + 1) ;
        <strs>.__len__() ; <str>.__len__() ; table.__getitem__('y')""",
    "float": """
        (<int> / <int>) ; (<float> * <int>) ; (<float> + <float>) ; (<float> % 2) ;
        (<int> // 0.5) ; (<str> | float) ; (<float> | round(2)) ; (2.675 | round(1, 'floor')) ;
        (2 ** -1)""",
    "str": """
        (<str> ~ <any>) ; (<str> + <str>) ; (<str> * <small>) ; <str>[<small>:] ;
        <str>[:<small>] ; <str>[::<small>] ; <str>[<small>:<small>:<small>] ;
        (<str> ~ 'z')[0] ; <str>.upper() ; <str>.strip() ; <str>.lstrip('a1') ;
        <str>.rstrip('.3') ; <str>.replace(<str>, <str>) ; <str>.replace(<str>, '-', <small>) ;
        <str>.zfill(6) ; <str>.center(9, '*') ; <str>.ljust(4) ; <str>.rjust(5, '0') ;
        <str>.removeprefix(<str>) ; 'a-b c'.title() ; <str>.removesuffix(<str>) ;
        <str>.partition('.')[<small> % 3] ; <str>.rpartition('.')[0] ; <str>.join(<strs>) ;
        (<strs> | join(<str>)) ; (<ints> | join) ; (<str> | lower) ; (<str> | capitalize) ;
        ("it's a-b" | title) ; (<str> | trim) ; (<str> | replace('.', <int>)) ;
        (<str> | reverse) ; (<str> | indent(2)) ; (<any> | string) ;
        (<str> | indent(1, true)) ; (<str> | center(8)) ; (<str> | default('d', true)) ;
        (missing | d(<str>)) ; ('%s-%d' % (<any>, <int>)) ;
        ('%5s|%-4d|%03d%%' % (<str>, <int>, <int>)) ; ('%.2f %x' % (<float>, <int>)) ;
        ('%r' % <str>) ; ('%(x)s' % table) ; ('%s' % <strs>) ; ('%s %s' % <str>) ;
        ('%s.%s' | format(<int>, <str>)) ; '{}-{}'.format(<any>, <int>) ;
        '{1}{0}{{}}'.format(<str>, <int>) ; '{a:>6}{b:03d}'.format(a=<str>, b=<int>) ;
        '{:.1f}{!r}{:*^7}'.format(<float>, <str>, <str>) ; '{}.{}'.format(*<strs>) ;
        '{x}'.format(**table) ; ((<strs> + ['q']) | first) ; ((['q'] + <strs>) | last) ;
        ('a' 'b') ; <str>.casefold() ; ((<str> ~ '+é/~') | urlencode)""",
    "bool": """
        (<int> < <int> <= <int>) ; (<str> >= <str>) ; (<any> == <any>) ; (<any> != <any>) ;
        (<ints> > <ints>) ; (<str> in <str>) ; (<str> not in <strs>) ; (<str> in table) ;
        (not <any>) ; (<bool> or <bool> and not <bool>) ; <str>.startswith(<str>) ;
        <str>.endswith((<str>, '3')) ; <str>.isdigit() ; (<int> is odd) ; (<int> is not even) ;
        (<int> is divisibleby 3) ; (<any> is string) ; (<any> is number) ; (<any> is none) ;
        (<any> is mapping) ; (<any> is iterable) ; (table.z is defined) ;
        (<int> is in <ints>) ; (<int> is ge(2)) ; (<str> < <int>) ; <strs>.__contains__(<str>)""",
    "strs": """
        [<str>, <str>] ; <str>.split() ; <str>.split(<str>) ; <str>.split('.', <small>) ;
        <str>.rsplit('.', 1) ; <str>.rsplit(none, 1) ; <str>.splitlines() ;
        <strs>[<small>:<small>] ; (<strs> + <strs>) ; (<str> | list) ; (<strs> | sort) ;
        (<strs> | sort(reverse=true, case_sensitive=true)) ; (<strs> | unique | list) ;
        (<strs> | reverse | list) ; (<strs> | map('trim') | list) ; (<strs> | select | list) ;
        (table | list) ; (<strs> | reject('eq', 'b') | list) ;
        (<ints> | map('string') | list) ; (table.keys() | list)""",
    "ints": """
        [<int>, <int>] ; (range(<small>) | list) ; (range(<small>, <small>, <small>) | list) ;
        (<ints> * <small>) ; (<strs> | map('length') | list) ;
        (<ints> | select('odd') | list) ; (table.values() | list) ;
        ([table, {'x': <int>}] | selectattr('x', 'gt', 0) | map(attribute='x') | list)""",
    "any": """
        <int> ; <float> ; <str> ; <bool> ; <strs> ; <ints> ; (<any>, <any>) ; {<str>: <any>} ;
        dict(k=<any>) ; (table | dictsort) ; (table.items() | list) ;
        (<ints> | batch(2, 0) | list) ; (<str> + <int>)""",
    "block": """
        <block><space><block> ; <block><block><space> ; {{<sign> <any> <sign>}} ;
        {#<sign> note <sign>#}<space> ;
        <open> if <bool> <close><block><open> elif <any> <close><block><open> else <close><block><open> endif <close> ;
        <open> for a in <strs> <close>{{ loop.index }}{{ loop.last }}<block><open> else <close>-<open> endfor <close> ;
        <open> for a, b in table.items() if b > <small> <close>{{ loop.revindex0 }}<block><open> endfor <close> ;
        {% for b in <ints> %}{% set ns.total = ns.total + b %}{{ loop.cycle('p', 'q') }}<block>{% endfor %} ;
        <open> set <name> = <int> <close> ; {% set a, b = <int>, <str> %} ;
        {% set _ = log.append(n) %}{{ log }} ;
        <open> set a <close><block><open> endset <close>[{{ a }}] ;
        {% with b = <int> %}<block>{% endwith %} ;
        <open> filter replace('t', 'T') <close><block><open> endfilter <close> ;
        {{ 'only' if <bool> }} ;
        {% set b = dict(x=1) %}{{ b.__setitem__(<str>, <int>) }}{{ b }}{{ b.clear() }}{{ b }}{% set b = 0 %} ;
        <open> raw %}<space>{{ x }}{% if %}<space>{% endraw <close> ;
        {% macro m(p, q=<int>) <close>{{ p }}{{ q }}<space><open> endmacro %}{{ m(<str>) }}{{ m(1, q=<str>) }}""",
}
LAYOUT = {
    "space": ["", " ", "\n", "\n  ", " \n\n"],
    "sign": ["", "", "-"],
    "open": ["<space>{%", "<space>{%", "<space>{%-", "<space>{%+"],
    "close": ["%}<space>", "%}<space>", "-%}<space>", "+%}<space>"],
}


def generate(form, chooser, depth):
    def expand(match):
        kind = match[1]
        if kind in LAYOUT:
            return generate(chooser.choice(LAYOUT[kind]), chooser, depth)
        table = FORMS if depth > 0 and kind in FORMS and chooser.random() < 0.8 else LEAVES
        return generate(chooser.choice(table[kind].split(";")).strip(), chooser, depth - 1)

    return re.sub(r"<([a-z]+)>", expand, form)


def rendered_by_jinja2(environment, template):
    try:
        return environment.from_string(template).render()
    except (jinja2.TemplateError, ArithmeticError, LookupError, TypeError, ValueError):
        return None


@pytest.mark.parametrize(
    ("form", "count", "mode"),
    [("{{ <any> }}", 3000, "strict"), ("<block>", 700, "strict"), ("<block>", 700, "trim_blocks")],
)
def test_same_text_or_both_fail(build_folder, form, count, mode):
    chooser = random.Random(form + mode)
    templates = [generate(form, chooser, depth=4) for _ in range(count)]
    probe = subprocess.run(
        [build_folder / "tests" / "jinja_probe", mode],
        input="".join(f"{PRELUDE}{template}\0" for template in templates),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    trim = mode == "trim_blocks"
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=trim,
        lstrip_blocks=trim,
        optimized=False,
    )

    expected = [rendered_by_jinja2(environment, PRELUDE + template) for template in templates]
    differences = [
        (template, wanted, answer)
        for template, wanted, answer in zip(
            templates, expected, probe.stdout.split("\0")[:-1], strict=True
        )
        if (answer[1:] if answer.startswith("=") else None) != wanted
    ]
    assert sorted(differences, key=lambda difference: len(difference[0]))[:8] == []
    assert expected.count(None) < count / 3
