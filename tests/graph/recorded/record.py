"""Records what rattler-build renders for the recipes here, for the C++ tests of the graph.

Run it with rattler-build on PATH, from any folder.
"""

import json
import subprocess
import tempfile
from pathlib import Path

KEPT = ("target_platform", "variant", "subpackages")

for recipe in sorted(Path(__file__).parent.glob("*.yaml")):
    with tempfile.TemporaryDirectory() as folder:
        variants = Path(folder) / "variants.yaml"
        variants.write_text("flavor: [plain, rich]\n")
        command = ["rattler-build", "build", "--render-only", "--target-platform=linux-64"]
        command += ["--recipe", recipe, "--variant-config", variants, "--output-dir", folder]
        outputs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    lines = [
        json.dumps(
            {
                "recipe": output["recipe"],
                "build_configuration": {key: output["build_configuration"][key] for key in KEPT},
            }
        )
        for output in outputs
    ]
    recipe.with_suffix(".json").write_text("[\n" + ",\n".join(lines) + "\n]\n")
