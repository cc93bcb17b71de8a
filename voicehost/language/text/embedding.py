"""Sentence embeddings, by which texts are compared in meaning. Its libraries are imported on first use."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicehost.language.text.sentence import UNKNOWN, Sentence


class SentenceEncoder:
    """Runs all-MiniLM-L6-v2."""

    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
        self._model = onnxruntime.InferenceSession(
            folder / "model_quantized.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self.embed = lru_cache(maxsize=256)(self._embed)

    def _embed(self, text: str) -> NDArray[np.float32]:
        """Returns a unit vector, the same however the words are written."""
        words = (word for word in Sentence.of(text).words if word != UNKNOWN)
        ids = np.array([self._tokenizer.encode(" ".join(words)).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector: NDArray[np.float32] = self._model.run(None, inputs)[0][0].mean(axis=0)
        return vector / np.linalg.norm(vector)
