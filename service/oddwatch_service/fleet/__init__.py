"""The workers, as the API process sees them."""

from oddwatch_service.fleet.fleet import Fleet, FleetSettings

__all__ = ["Fleet", "FleetSettings"]
