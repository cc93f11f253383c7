"""Runs a Ray cluster that contacts only 127.0.0.1, until standard input closes.

It prints the cluster's address. Start it with the environment in test_cluster.py.
"""

import os
import sys
from unittest.mock import patch

import ray
from ray._private import ray_constants
from ray._private.node import Node

# Otherwise Ray finds this machine's address by way of 8.8.8.8.
assert not ray_constants.ENABLE_RAY_CLUSTER
assert os.environ["RAY_USAGE_STATS_ENABLED"] == "0"

# Even with the dashboard and usage reporting off, the API server asks three clouds' metadata
# services where it is running. Ray Data does not need it.
with patch.object(Node, "start_api_server"):
    context = ray.init(
        address="local",
        num_cpus=2,
        num_gpus=0,
        resources={"TPU": 0},  # A TPU that Ray found would be looked up in Google's metadata.
        include_dashboard=False,
        object_store_memory=100 * 2**20,
        log_to_driver=False,
        _node_ip_address="127.0.0.1",
        _temp_dir=sys.argv[1],
    )
print(context.address_info["gcs_address"], flush=True)
sys.stdin.read()
ray.shutdown()
