from lab import Machine
from support import ROOT


def test_systemd_finds_no_fault_in_the_units(lab):
    machine = Machine(lab, "verifier")
    units = [f"/units/fairsweep-{name}.service" for name in ("server", "worker")]
    machine.start(
        *("systemd-analyze", "verify", "--recursive-errors=no", *units),
        mounts={"/units": ROOT / "deploy/systemd"},
    )
    assert (machine.wait(), machine.log()) == (0, "")
