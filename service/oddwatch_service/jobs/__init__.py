"""Heavy work that is not a camera, in processes of lower priority."""

from oddwatch_service.jobs.jobs import Jobs, JobSettings
from oddwatch_service.jobs.outcomes import BusyError, JobError, Probe, VideoScores

__all__ = ["BusyError", "JobError", "JobSettings", "Jobs", "Probe", "VideoScores"]
