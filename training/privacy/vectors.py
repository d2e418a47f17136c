"""The classifier's words, and all-MiniLM's vector for each."""

import re
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

BATCH = 512


def known_words(model: Path) -> list[str]:
    """The whole words of the model's own vocabulary."""
    numbers = Tokenizer.from_file(str(model / "tokenizer.json")).get_vocab()
    return [word for word in numbers if re.fullmatch("[a-z]+", word)]


def embed(model: Path, words: list[str]) -> NDArray[np.float32]:
    tokenizer = Tokenizer.from_file(str(model / "tokenizer.json"))
    tokenizer.no_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model / "onnx/model_quantized.onnx", options)
    pieces = [encoding.ids for encoding in tokenizer.encode_batch(words)]
    vectors = np.zeros((len(words), 384), np.float32)
    for length in sorted({len(ids) for ids in pieces}):
        rows = [row for row, ids in enumerate(pieces) if len(ids) == length]
        for start in range(0, len(rows), BATCH):
            batch = rows[start : start + BATCH]
            ids = np.array([pieces[row] for row in batch], np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[batch] = session.run(None, inputs)[0].mean(axis=1)
    return vectors
