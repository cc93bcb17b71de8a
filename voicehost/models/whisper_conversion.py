"""Converts Whisper's published weights to CTranslate2's int8 format. Arguments: SOURCE TARGET.

CTranslate2's own converter needs PyTorch, which is bigger than all the rest of the host.
"""

import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file

from voicehost.models.catalogue import WHISPER_SECONDS

_HEAD_WIDTH = 64
_POSITIONS = 50 * WHISPER_SECONDS
"""The longest input to the encoder or the decoder."""
_SPECIAL_TOKENS = {
    "<|endoftext|>": 50256,
    "<|startoftranscript|>": 50257,
    "<|startofprev|>": 50360,
    "<|nocaptions|>": 50361,
    "<|notimestamps|>": 50362,
}
_SPEAKABLE = re.compile(r"Ġ?[A-Za-z0-9']*|[.,?!%-]")
"""The tokens kept (Ġ is a space). Without the rest, Whisper can't write captions such as "(music)"."""


class _Weights:
    def __init__(self, file: Path) -> None:
        self.named = {name.removeprefix("model."): array for name, array in load_file(file).items()}

    def fill_transformer(self, spec: Any, name: str) -> None:
        spec.position_encodings.encodings = self.named[f"{name}.embed_positions.weight"][:_POSITIONS]
        self._fill_norm(spec.layer_norm, f"{name}.layer_norm")
        for number, layer in enumerate(spec.layer):
            at = f"{name}.layers.{number}"
            self._fill_attention(layer.self_attention, f"{at}.self_attn", [("q", "k", "v")])
            if name == "decoder":
                self._fill_attention(layer.attention, f"{at}.encoder_attn", [("q",), ("k", "v")])
            self._fill_norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")
            self.fill_linear(layer.ffn.linear_0, f"{at}.fc1")
            self.fill_linear(layer.ffn.linear_1, f"{at}.fc2")

    def fill_linear(self, layer: Any, *names: str) -> None:
        """Fills `layer` with the named layers, stacked. Key projections have no bias."""
        weights = [self.named[f"{name}.weight"] for name in names]
        no_bias = np.zeros(len(weights[0]), np.float32)
        layer.weight = np.concatenate(weights)
        layer.bias = np.concatenate([self.named.get(f"{name}.bias", no_bias) for name in names])

    def _fill_attention(self, attention: Any, name: str, stacks: Sequence[tuple[str, ...]]) -> None:
        self._fill_norm(attention.layer_norm, f"{name}_layer_norm")
        for layer, stack in zip(attention.linear, [*stacks, ("out",)], strict=True):
            self.fill_linear(layer, *(f"{name}.{part}_proj" for part in stack))

    def _fill_norm(self, norm: Any, name: str) -> None:
        norm.gamma, norm.beta = self.named[f"{name}.weight"], self.named[f"{name}.bias"]


def convert(source: Path, target: Path) -> None:
    weights = _Weights(source / "model.safetensors")
    layers = sum(re.fullmatch(r"encoder\.layers\.\d+\.fc1\.bias", name) is not None for name in weights.named)
    heads = len(weights.named["encoder.layer_norm.bias"]) // _HEAD_WIDTH
    spec = WhisperSpec(layers, heads, layers, heads)
    weights.fill_transformer(spec.encoder, "encoder")
    weights.fill_transformer(spec.decoder, "decoder")
    weights.fill_linear(spec.encoder.conv1, "encoder.conv1")
    weights.fill_linear(spec.encoder.conv2, "encoder.conv2")
    published = json.loads((source / "vocab.json").read_text(encoding="utf-8"))
    rows = {token: row for token, row in published.items() if _SPEAKABLE.fullmatch(token)} | _SPECIAL_TOKENS
    tokens = sorted(rows, key=rows.__getitem__)
    embeddings = weights.named["decoder.embed_tokens.weight"][[rows[token] for token in tokens]]
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings
    spec.register_vocabulary(tokens)
    spec.config.suppress_ids = [tokens.index(token) for token in list(_SPECIAL_TOKENS)[1:]]
    spec.config.suppress_ids_begin = [tokens.index(token) for token in ("Ġ", "<|endoftext|>")]
    spec.validate()
    spec.optimize("int8")
    target.mkdir()
    spec.save(str(target))


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
