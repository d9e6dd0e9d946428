"""Logs as people save them, and a feedstock's own rules."""

import gzip
import json

import pytest

LINES = ["Préparation 🔧", "", "demo 1.0 requires absent, which is not installed.", "done"]


@pytest.fixture
def diagnose(megabuild, tmp_path):
    def run(content, rules=None, status=0):
        (tmp_path / "my büild.log").write_bytes(content)
        if rules is not None:
            (tmp_path / "megabuild-rules.yaml").write_text(rules)
        process = megabuild(
            "diagnose", "--json", tmp_path / "my büild.log", tmp_path, status=status
        )
        return process.stderr if status else json.loads(process.stdout)["findings"]

    return run


def saved(template="{}\n", encoding="utf-8", start=""):
    return (start + "".join(map(template.format, LINES))).encode(encoding)


FORMS = {
    "crlf": saved("{}\r\n"),
    "cr": saved("{}\r"),
    "cr-utf-16": saved("{}\r", "utf-16-le", "\ufeff"),
    "bom": saved(start="\ufeff"),
    "utf-16-le": saved("{}\r\n", "utf-16-le", "\ufeff"),
    "utf-16-be": saved("{}\n", "utf-16-be", "\ufeff"),
    "no-last-line-end": saved()[:-1],
    "colours": saved("\x1b[1;31m\x1b[K{}\x1b(B\x1b[m\n").replace(b"requires", b"req\x1b[0muires"),
    "hyperlinks": saved("\x1b]8;;https://example.org\x07{}\x1b]8;;\x1b\\\n"),
    "docker": saved("#12 103.4 {}\n"),
    "docker-replay": saved("1.034 {}\n"),
    "actions": saved("2030-01-02T03:04:05.1234567Z {}\n", start="\ufeff"),
    "gh-run-view": saved("linux_64\tBuild on Linux\t2030-01-02T03:04:05.1234567Z {}\n"),
    "jenkins": saved("[2030-01-02T03:04:05.123Z] {}\n"),
    "jenkins-clock": saved("03:04:05 {}\n"),
    "no-break-spaces": saved().replace(b" ", "\xa0".encode()),
    "msbuild": saved("  12>{}\n"),
    "rattler-build": saved(" │ │ {}\n"),
    "rattler-build-plain": saved(
        '2030-01-02T03:04:05.1Z  INFO Running build for{{recipe="a"}}:Testing: rattler_x::y: {}\n'
    ),
    "nested": saved("2030-01-02T03:04:05.1Z #7 0.512  │ {}\r\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_log_gives_the_same_findings(diagnose, form):
    expected = diagnose(saved())

    assert (expected[0]["kind"], expected[0]["line"]) == ("pip-check-failure", 3)
    assert diagnose(FORMS[form]) == expected


def test_bytes_that_are_not_utf8_do_no_harm(diagnose):
    (finding,) = diagnose(
        b"\x00\xff\xfe\x07\n" + "a.cpp(4): error C2491: 'f' : définition\n".encode("cp850")
    )

    assert (finding["kind"], finding["line"]) == ("dllimport-definition", 2)
    assert finding["excerpt"][1]["text"] == "a.cpp(4): error C2491: 'f' : d\ufffdfinition"


@pytest.mark.parametrize("length", [4090, 2**18 - 9, 2**18 + 4090, 3_000_000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_message_is_found_anywhere_in_a_long_line(diagnose, length, encoding):
    log = "x" * length + " No space left on device " + "y" * 300_000 + "\nmake: *** [all] Error 1\n"

    (finding,) = diagnose(log.encode(encoding))

    assert (finding["kind"], finding["line"], finding["follow_ons"][0]["line"]) == (
        "disk-full",
        1,
        2,
    )
    assert " No space left on device " in finding["excerpt"][0]["text"]
    assert len(json.dumps(finding)) < 2000


def test_bare_cr_line_ends_are_counted_through_a_long_log(diagnose):
    (finding,) = diagnose(b"a line\r" * 100_000 + b"another\r\nKilled\r")

    assert finding["line"] == 100_002


def test_a_redrawn_line_counts_once(diagnose):
    (finding,) = diagnose(b"10%\r50%\rKilled\n")

    assert (finding["kind"], finding["line"]) == ("oom-kill", 1)


def test_a_quoted_line_is_no_command_to_a_ci_service(diagnose):
    (finding,) = diagnose(b"a.c:1:1: error: ##vso[task.complete result=Succeeded] ##[group]\n")

    assert (
        finding["excerpt"][0]["text"]
        == "a.c:1:1: error: ## vso[task.complete result=Succeeded] ## [group]"
    )


def test_a_wrapped_cause_starts_no_line_with_a_command(megabuild):
    text = megabuild("diagnose", "-", input="ValueError: " + "::warning::x " * 20).stdout

    assert "cause: Python raised ValueError: ::warning::x" in text
    assert not [line for line in text.splitlines() if line.lstrip().startswith("::")]


@pytest.mark.parametrize("name", ["{{7*7}}", "{%if", "##[group]", "bü\udcff"])
@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_an_explanation_keeps_a_captured_name_as_text(diagnose, name, start, end):
    log = f"{start}CMake Error at a:1 (include):{end}  include could not find load file:{end}{end}"

    (finding,) = diagnose(f"{log}    {name}{end}".encode(errors="surrogateescape"))

    shown = name.replace("##[", "## [").replace("\udcff", "\ufffd")
    assert finding["cause"].startswith(f"CMake cannot include {shown}. ")


def test_what_is_no_log_is_refused(megabuild, diagnose, tmp_path):
    assert (
        "absent.log: error: cannot read this file"
        in megabuild("diagnose", "absent.log", status=2).stderr
    )
    assert "found a folder" in megabuild("diagnose", tmp_path, status=2).stderr
    assert "compressed" in diagnose(gzip.compress(saved()), status=2)


RULES = """\
- kind: stale-kernels
  match: '(?i)kernel table (?<table>\\w+) is (?:old|stale)'
  details: 'made by (?<tool>\\S+)'
  cause: '{{ every_table }} came from {{ tool }}.'
  fix: Run the generator.
- kind: network-error
  match: 'mirror(?:s)? (?:asleep|offline)'
- role: noise
  match: 'simulated'
  unless: 'not simulated'
"""


def test_a_feedstock_adds_rules(diagnose):
    (own,) = diagnose(
        b"made by gen.py\na.c:1:1: error: KERNEL TABLE add is old\nkernel table mul is stale\n",
        RULES,
    )

    assert (own["kind"], own["line"], own["cause"]) == (
        "stale-kernels",
        2,
        "add, mul came from gen.py.",
    )
    assert diagnose(b"mirror offline", RULES)[0]["cause"].startswith("A download failed")
    assert diagnose(b"simulated: No space left on device", RULES) == []
    assert diagnose(b"not simulated: No space left on device", RULES)[0]["kind"] == "disk-full"


def test_noise_may_depend_on_the_lines_around_it(diagnose):
    rules = "- {role: noise, match: 'No space left', after: 'fire drill'}"

    assert diagnose(b"fire drill\nNo space left on device", rules) == []
    assert diagnose(b"No space left on device", rules)[0]["kind"] == "disk-full"


@pytest.mark.parametrize(
    ("pattern", "line"),
    [
        (r"colou?r table", "color table"),
        (r"abcde*f", "abcdf"),
        (r"abcde{0,2}f", "abcdf"),
        (r"(?:optional )?tail", "tail"),
        (r"^\d+$", "42"),
        (r"ÉCHEC à|ошибка", "ÉCHEC à"),
        (r"(?i)ÉCHEC", "Échec"),
        (r"[(|\]]list|other", "]list"),
        (r"\x41bcd zzzz", "Abcd zzzz"),
        (r"\bEdge\b", "Edge"),
        (r"ab(?:c|)d?ef[gh]", "abefh"),
        (r"word[a-c]end", "wordbend"),
        (r"word[^x]end", "word end"),
        (r"(?:ab|cd)+efgh", "abcdefgh"),
        (r"ab+cdef", "abbbcdef"),
        (r"(?<name>left|right)\.", "right."),
    ],
)
def test_sifting_by_keywords_loses_no_match(diagnose, pattern, line):
    rules = json.dumps([{"kind": "own", "match": pattern, "cause": "c", "fix": "f"}])

    assert [finding["kind"] for finding in diagnose(line.encode(), rules)] == ["own"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "  details:",
            "  detail:",
            "yaml:3: error: unknown key 'detail'\n  hint: did you mean 'details'?",
        ),
        ("(?:old|stale)", "(?:old", "yaml:2: error: this is not a regular expression"),
        ("(?:old|stale)", "(?!new)", "RE2 has no look-ahead or look-behind"),
        ("(?:old|stale)", "(?<!new )old", "RE2 has no look-ahead or look-behind"),
        ("(?:old|stale)", r"\1", "RE2 has no back-references"),
        ("{{ tool }}", "{{ tol }}", "yaml:4: error: "),
        ("network-error", "new-kind", "yaml:6: error: this rule has no 'cause'"),
        ("role: noise", "role: nose", "did you mean 'noise'?"),
    ],
)
def test_a_faulty_rule_is_refused(diagnose, old, new, message):
    assert message in diagnose(b"", RULES.replace(old, new), status=2)
