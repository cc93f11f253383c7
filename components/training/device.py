"""Choosing the processor that a run uses, and naming it in results."""

import os
import platform

import torch
from thinc.api import require_gpu
from thinc.compat import has_cupy

from .. import InputError

_ADVICE = "To run on the CPU, set the GPU id to -1."


def use_device(gpu_id: int) -> None:
    """Move later work to that GPU. A negative id changes nothing."""
    if gpu_id < 0:
        return
    found = torch.cuda.device_count()
    if gpu_id >= found:
        cause = (
            f"PyTorch finds {found} CUDA device(s)"
            if torch.version.cuda
            else "this build of PyTorch has no CUDA support"
        )
        raise InputError(f"GPU {gpu_id} is not available: {cause}. {_ADVICE}")
    if not has_cupy:
        raise InputError(
            f"GPU {gpu_id} needs CuPy for CUDA {torch.version.cuda}: "
            f"pip install 'spacy-epr[gpu]'. {_ADVICE}"
        )
    require_gpu(gpu_id)
    # cuDNN's attention keeps a plan in main memory for each batch shape, and ours all differ.
    torch.backends.cuda.enable_cudnn_sdp(False)


def describe_device(gpu_id: int) -> str:
    if gpu_id >= 0:
        return str(torch.cuda.get_device_name(gpu_id))
    return f"{platform.machine()} CPU, {os.cpu_count()} cores"
