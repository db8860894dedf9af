"""Sweeps that start in Python, from dicts, frames and a notebook."""

import html
import re
import sys
import threading
from datetime import timedelta
from pathlib import Path

import cloudpickle
import fairsweep
import nbclient
import nbformat
import numpy as np
import pandas as pd
import pytest
from harness import ROOT, Stack, held_until, run

pytestmark = pytest.mark.usefixtures("installed")


def echo(value):
    return {"command": ["sh", "-c", f"""echo '{{"val_loss": {value}}}' | tee kept.txt"""]}


def test_a_dict_is_planned_run_and_changed(tmp_path):
    sweep = {
        "architectures": {"high": echo("5.{size}{seed}"), "low": echo("1.{size}{seed}")},
        "grid": {"size": np.array([2, 10]), "budget": ("16K",)},
        "seeds": range(2),
        "timeout": timedelta(minutes=5),
        "outputs": [Path("kept.txt")],
    }
    plan = fairsweep.plan(sweep)
    assert (plan.runs, plan.reused_runs, len(plan.cells)) == (8, 0, 4)
    assert "8 runs" in repr(plan)
    report = fairsweep.run(sweep)
    assert report.sweep == tmp_path.name
    assert set(report.verdicts["outcome"]) == {"better"}
    cells = fairsweep.numeric(report.cells)
    assert cells["size"].tolist() == [2, 10, 2, 10]
    assert cells["budget"].tolist() == [16000] * 4
    assert "<svg" in report.html() and "| low" in report.markdown() and "tabular" in report.latex()

    stored = fairsweep.sweep(report.sweep)
    assert stored.extend(seeds=3) == 4
    assert stored.wait().succeeded == 12
    assert stored.rerun(where={"architecture": "low", "size": 2}, seed=[0, 1]) == 2
    stored.wait()
    first = stored.runs()["run"][0]
    assert stored.reproduce(first).agrees
    assert stored.metrics(first)["value"].tolist() == [5.2]
    assert "5.20" in (stored.download(first, outputs="got") / "kept.txt").read_text()
    assert "tee kept.txt" in stored.show(first)
    assert stored.checkout(first, "old").command[0] == "sh"
    stored.export("runs.csv")
    assert len(pd.read_csv("runs.csv")) == 12
    stored.delete()
    with pytest.raises(fairsweep.NotFoundError):
        stored.report()


def test_a_file_is_submitted_paused_and_cancelled(tmp_path):
    script = held_until(tmp_path / "never").replace('"', '\\"')
    Path("held.yaml").write_text(f'architectures: {{a: {{command: [sh, -c, "{script}"]}}}}')
    sweep = fairsweep.submit("held.yaml")
    sweep.pause()
    assert sweep.report().state == "paused"
    sweep.resume()
    sweep.cancel()
    assert (sweep.name, sweep.wait().state) == ("held", "cancelled")


def test_errors_point_at_the_key():
    lock = threading.Lock()

    def locked(trial):
        with lock:
            pass

    rng = np.random.default_rng(0)
    good = {"architectures": {"a": echo("{lr}")}}
    for sweep, expected in [
        (good | {"tune": {"lr": {"log": [1, 0.1]}}}, "sweep['tune']['lr']"),
        (good | {"gird": {}}, "sweep['gird']: unknown key 'gird'; did you mean 'grid'?"),
        (good | {"grid": {"lr": [1, int]}}, "sweep['grid']['lr'][1]: <class 'int'> is no number"),
        ({"architectures": {"a": locked}}, "['function']: the function cannot be shipped: cannot"),
        ({"architectures": {"a": locked}}, "It uses `lock`"),
        ({"architectures": {"a": lambda _: rng.random()}}, "the same numbers from `rng`"),
        ("absent.yaml", "absent.yaml"),
    ]:
        with pytest.raises(fairsweep.InvalidArgumentError, match=re.escape(expected)):
            fairsweep.submit(sweep)


def test_a_function_that_raises_gives_its_traceback():
    def broken(trial):
        return {"val_loss": [1, 2][trial.seed + 5]}

    with pytest.raises(fairsweep.RunError, match="IndexError") as caught:
        fairsweep.run({"architectures": {"a": broken}, "seeds": 1})
    assert "[1, 2][trial.seed + 5]" in str(caught.value)
    assert caught.value.report.cells["failed"].tolist() == [1]


def test_a_frame_is_judged():
    frame = pd.DataFrame(
        {
            "model": ["a,1"] * 3 + ["b"] * 3,
            "seed": [0, 1, 2] * 2,
            "gain": [0.1 + 0.2, 0.31, 0.32, 0.2, 0.21, 0.22],
        }
    )
    how = {"metric": "gain", "by": "model", "seed": "seed", "goal": "maximize"}
    report = fairsweep.judge(frame.set_index(["model", "seed"]), **how)
    assert report.verdicts.loc[0, ["candidate", "outcome"]].tolist() == ["b", "worse"]
    assert fairsweep.sweep(report.sweep_id).runs()["value"][0] == 0.1 + 0.2
    assert fairsweep.judge(frame.replace(0.31, np.nan), **how).cells["diverged"].tolist() == [1, 0]
    rates = pd.concat(frame.replace(0.31, np.nan).assign(lr=lr, step=9) for lr in (1, 2))
    assert fairsweep.judge(rates, **how | {"by": "model,lr"}).cells["diverged"].sum() == 2
    again = pd.concat([frame, frame.replace(0.31, np.nan)])
    assert fairsweep.judge(again, **how, duplicates="last").cells["diverged"].tolist() == [1, 0]
    assert fairsweep.judge(frame, claims={"alpha": 1e-9}, **how).verdicts["outcome"][0] != "worse"
    with pytest.raises(fairsweep.InvalidArgumentError, match=r"claims\['alpha'\]"):
        fairsweep.judge(frame, claims={"alpha": "x"}, **how)
    with pytest.raises(fairsweep.InvalidArgumentError, match=r"(?s)frame\.iloc\[1\].*`duplicates"):
        fairsweep.judge(frame.assign(seed=0), **how)


SCRIPT = """
import dataclasses, enum, functools, pickle, random, sys
import numpy as np
from random import gauss
from numpy.random import randn
sys.path.append("up/../lib")
import fairsweep, helper, tools.patched

class Kind(enum.Enum):
    ONE = 1

@dataclasses.dataclass
class Shape:
    kind: Kind = Kind.ONE

TABLE = np.arange(4.0)
WORDS = {"a", "b", "c", "d"}
UNUSED = random.random()
helper.OFFSET = tools.patched.ONE = float(sys.argv[1])

@functools.cache
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

def train(trial: fairsweep.Trial, scale):
    import lazy
    from tools import patched
    scale += patched.ONE + fibonacci(5) + gauss(0, 1) + randn()
    pickle.dumps(Shape())
    helper.RATE = trial["lr"]
    known = "x" in {"x", "y", "z"} and len(WORDS)
    parts = helper.loss(), Shape().kind.value, TABLE.sum(), known, lazy.ONE, np.random.rand()
    return {"val_loss": np.float32(scale * sum(parts))}

function = functools.partial(train, scale=2)
sweep = {"architectures": {"a": function}, "recipe": {"lr": 0.5}, "seeds": [4]}
reused = fairsweep.plan(sweep).reused_runs
value = fairsweep.run(sweep).cells["mean"][0]
print(reused, value == function(fairsweep.Trial({"lr": 0.5}, seed=4))["val_loss"])
"""


def test_a_scripts_function_is_its_code_and_the_globals_that_it_uses(tmp_path):
    for folder in ("up", "lib", "tools"):
        (tmp_path / folder).mkdir()
    (tmp_path / "tools/__init__.py").write_text("")
    (tmp_path / "tools/patched.py").write_text("ONE = 50\n")
    (tmp_path / "lib/helper.py").write_text("RATE = OFFSET = 0\ndef loss(): return RATE + OFFSET\n")
    (tmp_path / "lazy.py").write_text("ONE = 1\n")

    def submit(script, offset):
        (tmp_path / "main.py").write_text(script)
        return run(sys.executable, "main.py", offset).split()

    assert submit(SCRIPT, 1) == ["0", "True"]
    assert submit("# Another line.\n" + SCRIPT, 1) == ["1", "True"]
    assert submit(SCRIPT, 2) == ["0", "True"]
    assert submit(SCRIPT.replace("arange(4.0)", "arange(5.0)"), 1) == ["0", "True"]
    (tmp_path / "lazy.py").write_text("ONE = 100\n")
    assert submit(SCRIPT, 1) == ["0", "True"]


def test_reuse_never_takes_another_functions_results():
    def giving(value):
        return lambda trial: {"val_loss": value}

    fairsweep.run({"architectures": {"a": giving(1)}, "seeds": 1})
    report = fairsweep.run(
        {"architectures": {"a": giving(2), "b": giving(3)}, "seeds": 1}, reuse=True
    )
    assert report.cells["mean"].tolist() == [1, 3]


def test_the_guide_starts_a_stack_and_gets_its_verdicts(stack, tmp_path, monkeypatch):
    own = Stack(stack.programs, tmp_path)
    monkeypatch.setenv("FAIRSWEEP_HOME", str(own.home))
    guide = (ROOT / "docs/guides/python.md").read_text()
    examples = re.findall(r"^```python\n(.*?)^```", guide, re.S | re.M)
    try:
        printed = run(sys.executable, "-c", "\n".join(examples))
        assert re.search(r"^momentum is .*: better, beyond the noise of tuning", printed, re.M)
        assert re.search(r"^0.1 is .*: better, beyond seed noise", printed, re.M)
    finally:
        own.cli("down")


def test_the_notebook_draws_its_verdict_and_trains_only_after_an_edit(client):
    notebook = nbformat.read(ROOT / "examples/notebook/digits.ipynb", 4)
    models, sweep = notebook.cells[-2:]
    sweep.source = sweep.source.replace('"trials": 9', '"trials": 2, "rounds": 2, "seeds": 1')

    def execute():
        nbclient.execute(notebook, timeout=240)
        return set(client.runs("digits").set_index(["run", "attempt_count"]).index)

    first = execute()
    shown = {kind: text for out in sweep.outputs for kind, text in out.get("data", {}).items()}
    page = html.unescape(shown["text/html"])
    assert client.report("digits").verdicts["summary"][0] in shown["text/plain"]
    assert "<iframe" in page and page.count("<svg") > 2
    assert any("<progress" in str(out.get("data")) for out in sweep.outputs)
    assert execute() == first
    models.source = models.source.replace("Classifier(30", "Classifier(20")
    assert len(execute() - first) == len(first) / 2


SHIP_TENSORS = """
import pathlib, pickle, sys, types, torch
sys.modules["fairsweep"] = types.ModuleType("fairsweep")
sys.modules["fairsweep"].__path__ = [sys.argv[1]]
from fairsweep._shipping import ship

X, LAYER = torch.ones(4), torch.nn.Linear(4, 1, bias=False)
torch.nn.init.constant_(LAYER.weight, 2)
ship(lambda: LAYER(X).item(), pathlib.Path(sys.argv[2]), [])
with open(sys.argv[2] + "/function.pickle", "rb") as file:
    pickle.load(file)
    unpickler = pickle.Unpickler(file)
    unpickler.persistent_load = lambda box: box[0]
    print(unpickler.load()())
"""


def test_tensors_and_modules_travel_as_the_same_bytes(stack, wheel, tmp_path):
    """Under the build's Python, which has PyTorch. It lacks pandas, so the package is a shell."""
    python = re.search(
        r"FAIRSWEEP_TOOLS_DIR\S*=(.*)", (stack.programs / "../CMakeCache.txt").read_text()
    )[1]
    (tmp_path / "cloudpickle").symlink_to(Path(cloudpickle.__file__).parent)
    (tmp_path / "ship.py").write_text(SHIP_TENSORS)
    package = wheel.parent / "installed/fairsweep"
    first, second = (run(f"{python}/python", "ship.py", package, name) for name in "ab")
    assert first == second == "8.0\n"
    assert Path("a/function.pickle").read_bytes() == Path("b/function.pickle").read_bytes()
