"""What the package raises."""


class KelsoError(Exception):
    """The base of this package's exceptions."""


class RequestError(KelsoError, ValueError):
    """Kelso refused a request, and says why. The engine goes on working."""


class EngineError(KelsoError, RuntimeError):
    """The engine could not start, has died, or was closed."""
