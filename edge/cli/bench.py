from edge.cli.options import BackendOption


def bench(backend: BackendOption = None) -> None:
    """Measure how many headsets this box can serve, and which backend is faster."""
    from edge.doctor.capacity import report_capacity

    report_capacity(backend and backend.value)
