from edge.cli.options import BackendOption


def bench(backend: BackendOption = None) -> None:
    """Measure how many headsets this box can serve.

    It also says which backend is faster here.
    """
    from edge.doctor.capacity import report_capacity

    report_capacity(backend and backend.value)
