"""Scans stored logs on a Ray cluster: `python ray_scan.py LOGS OUT`, where each JSON line has a `role` and a `text`."""

import sys
from typing import Any

import ray
from gatewright import Firewall, Message, Role


class Scan:
    """Ray makes one for each worker, so the firewall is unpickled and compiled once there."""

    def __init__(self, firewall: Firewall) -> None:
        self.firewall = firewall

    def __call__(self, batch: dict[str, Any]) -> dict[str, Any]:
        messages = [Message(Role(role), text) for role, text in zip(batch["role"], batch["text"], strict=True)]
        # Ray already runs a worker on each core.
        results = self.firewall.scan_batch(messages, threads=1)
        return batch | {
            "text": [result.text for result in results],
            "action": [str(result.action) for result in results],
            "reason": [result.reason for result in results],
        }


if __name__ == "__main__":
    logs = ray.data.read_json(sys.argv[1])
    logs.map_batches(Scan, fn_constructor_args=[Firewall(policy="privacy")], batch_size=1024).write_json(sys.argv[2])
