"""What the API process holds of a camera goes when the camera does."""

import asyncio
import contextlib

from oddwatch_service.api.service import Service
from oddwatch_service.config.camera import CameraSettings
from oddwatch_service.config.loading import Setup
from oddwatch_service.config.schema import Config
from tests.support.scripted import clip, event


def holders_of(folder, service):
    held = (it for part in service.parts() for it in getattr(part, "__dict__", {}).values())
    return [it for it in held if isinstance(it, dict) and folder in it]


def test_a_removed_cameras_history_leaves_memory(tmp_path):
    async def add_and_remove():
        setup = Setup(Config.model_validate({"data": tmp_path}))
        with contextlib.closing(Service(setup, "http://127.0.0.1")) as service:
            await service.cameras.load()
            settings = CameraSettings(url="rtsp://127.0.0.1:1/gate")
            camera, _ = await service.cameras.put("gate", settings)
            service.hours.add(camera, clip("gate", [0.0]))
            service.policy.decide(event("gate"), None)
            assert service.rarity.history(camera)
            assert len(holders_of(camera.folder.name, service)) >= 3
            await service.cameras.remove("gate")
            assert not holders_of(camera.folder.name, service)
            assert not service.rarity.history(camera)

    asyncio.run(add_and_remove())
