"""Coverage-guided fuzzing of one parser: `python -m fuzz TARGET FOLDER [SECONDS]`. It needs `atheris`.

FOLDER keeps the corpus, and any input that crashes the parser, makes it warn, or takes over a minute.
"""

import sys
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["firmware_bridge"], enable_loader_override=False):
    import firmware_bridge.codecs.text  # noqa: F401 (loaded lazily otherwise, and so not instrumented)
    from fuzz.targets import TARGETS

if len(sys.argv) < 3 or sys.argv[1] not in TARGETS:
    sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
name, folder, seconds = [*sys.argv[1:], "600"][:3]
harness, seeds = TARGETS[name]
corpus = Path(folder, name)
corpus.mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(seeds()):
    (corpus / f"seed-{number}").write_bytes(seed)
warnings.simplefilter("error")
options = [f"-max_total_time={seconds}", "-timeout=60", "-print_final_stats=1", f"-artifact_prefix={corpus}-"]
# Under atheris a run grows by up to 10 KB an input, and passes libFuzzer's usual 2 GB in ten minutes.
options += ["-rss_limit_mb=6000", "-malloc_limit_mb=500"]
atheris.Setup([sys.argv[0], str(corpus), *options], harness)
atheris.Fuzz()
