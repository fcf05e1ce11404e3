"""Usage: convert-to-gguf.py MODEL FILE

Downloads a SmolLM2 model from the hub, and writes it for llama.cpp with 8-bit weights.
llama.cpp's own converter is not in its packages, and needs PyTorch.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from gguf.utility import SafetensorsLocal
from huggingface_hub import snapshot_download


def convert(folder: Path, target: str) -> None:
    config = json.loads((folder / "config.json").read_text())
    layers, heads = config["num_hidden_layers"], config["num_attention_heads"]
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(layers)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if one in special else gguf.TokenType.NORMAL for one in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    with SafetensorsLocal(folder / "model.safetensors") as tensors:
        for name, tensor in tensors.items():
            # A bfloat16 is the upper half of a float32.
            halves = tensor.mmap_bytes().view(np.uint16).astype(np.uint32)
            weights = (halves << 16).view(np.float32).reshape(tensor.shape)
            if ".q_proj." in name or ".k_proj." in name:
                # llama.cpp rotates neighbouring pairs, and the hub's format rotates halves.
                count = heads if ".q_proj." in name else config["num_key_value_heads"]
                weights = weights.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2)
                weights = weights.reshape(tensor.shape)
            kind = gguf.GGMLQuantizationType["Q8_0" if weights.ndim == 2 else "F32"]
            renamed = names.get_name(name, try_suffixes=(".weight",))
            writer.add_tensor(renamed, gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    files = snapshot_download(sys.argv[1], allow_patterns=["*.json", "model.safetensors"])
    convert(Path(files), sys.argv[2])
