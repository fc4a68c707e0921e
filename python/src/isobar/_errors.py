class IsobarError(Exception):
    """A policy failed, or the JVM could not start or has died."""


class BadInputError(IsobarError, ValueError):
    """A mistake in a scenario, a trace or an option. The message is the command's own."""
