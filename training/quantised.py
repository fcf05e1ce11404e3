"""Runs the exported graph as the detector does, so that thresholds are chosen on what users get."""

import os
import shutil
from pathlib import Path

import numpy as np
from encoder import SEPARATOR, START, Base
from export import BASE_FILE
from lessons import SMOOTHING, WINDOW

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

OVERLAP = 24


class QuantisedEncoder:
    def __init__(self, graph: bytes, base: Base, folder: Path) -> None:
        # ONNX Runtime does not follow the link that the hub's cache holds.
        folder = folder / base.revision
        if not (folder / BASE_FILE).exists():
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(base.file(BASE_FILE), folder)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.add_session_config_entry("session.model_external_initializers_file_folder_path", str(folder))
        self.session = onnxruntime.InferenceSession(graph, options)
        self.tokenizer = base.tokenizer()
        self.known: dict[str, np.ndarray] = {}

    def marks(self, tokens: list[int]) -> np.ndarray:
        return np.asarray(self.session.run(None, {"tokens": np.array([tokens])})[0][0])

    def scores(self, sentence: str) -> np.ndarray:
        """The log-odds of the most marked run of tokens, for each kind of mark."""
        if sentence not in self.known:
            tokens = self.tokenizer.encode(sentence, add_special_tokens=False).ids
            runs = []
            for start in range(0, max(1, len(tokens) - OVERLAP), WINDOW - OVERLAP):
                marks = self.marks([START, *tokens[start : start + WINDOW], SEPARATOR])[1:-1]
                runs.append(np.lib.stride_tricks.sliding_window_view(marks, min(SMOOTHING, len(marks)), 0).mean(2))
            self.known[sentence] = np.concatenate(runs).max(axis=0)
        return self.known[sentence]
