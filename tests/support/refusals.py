from core.actions.refusals import refusal_of


def refusal_code(service, **arguments):
    """Why the service refuses, or None if it does not."""
    refusal = refusal_of(service, **arguments)
    return refusal and refusal.code
