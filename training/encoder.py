"""A frozen BERT-shaped base with low-rank adapters, and a head that marks each token."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

# What a token is marked as: an order to an AI, a person's request, or more of the order beside it.
ORDER, REQUEST, CONTINUATION = range(3)
START, SEPARATOR = 0, 2
RANK = 24


@dataclass(frozen=True)
class Base:
    repository: str
    revision: str

    def file(self, name: str) -> Path:
        return Path(hf_hub_download(self.repository, name, revision=self.revision))

    def tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_file(str(self.file("tokenizer.json")))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        return tokenizer


BASES = {
    "granite": Base("ibm-granite/granite-embedding-107m-multilingual", "d6cffd338414d6a1c1f5decfad5fec62eebc90d5"),
    "minilm": Base(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
}


class Adapted(nn.Module):
    """The base's matrices of these names, stacked, plus a learnt low-rank change."""

    def __init__(self, weights: dict[str, Tensor], *names: str) -> None:
        super().__init__()
        self.names = [f"{name}.weight" for name in names]
        self.base = torch.cat([weights[name] for name in self.names]).float()
        self.bias = nn.Parameter(torch.cat([weights[f"{name}.bias"] for name in names]).float())
        outputs, inputs = self.base.shape
        self.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, states: Tensor) -> Tensor:
        return torch.addmm(functional.linear(states, self.base, self.bias), states @ self.down.T, self.up.T)


def layer_norm(weights: dict[str, Tensor], name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(len(weights[f"{name}.bias"]), eps=1e-12)
    norm.load_state_dict({part: weights[f"{name}.{part}"].float() for part in ("weight", "bias")})
    return norm


class Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor], name: str, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.project = Adapted(weights, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        self.merge = Adapted(weights, f"{name}.attention.output.dense")
        self.merged_norm = layer_norm(weights, f"{name}.attention.output.LayerNorm")
        self.widen = Adapted(weights, f"{name}.intermediate.dense")
        self.narrow = Adapted(weights, f"{name}.output.dense")
        self.norm = layer_norm(weights, f"{name}.output.LayerNorm")

    def forward(self, states: Tensor, shapes: list[tuple[int, int]]) -> Tensor:
        attended = []
        groups = self.project(states).split([count * length for count, length in shapes])
        for group, (count, length) in zip(groups, shapes, strict=True):
            query, key, value = group.view(count, length, 3, self.heads, -1).permute(2, 0, 3, 1, 4)
            result = functional.scaled_dot_product_attention(query, key, value)
            attended.append(result.transpose(1, 2).reshape(count * length, -1))
        states = self.merged_norm(states + self.merge(torch.cat(attended)))
        return self.norm(states + self.narrow(functional.gelu(self.widen(states))))


class Encoder(nn.Module):
    def __init__(self, base: Base) -> None:
        super().__init__()
        config = json.loads(base.file("config.json").read_text(encoding="utf-8"))
        weights = load_file(base.file("model.safetensors"))
        self.words = weights["embeddings.word_embeddings.weight"]
        self.first_position = 2 if config["model_type"] == "xlm-roberta" else 0
        self.positions = (
            weights["embeddings.position_embeddings.weight"][self.first_position :].float()
            + weights["embeddings.token_type_embeddings.weight"][0].float()
        )
        self.norm = layer_norm(weights, "embeddings.LayerNorm")
        self.layers = nn.ModuleList(
            Layer(weights, f"encoder.layer.{number}", config["num_attention_heads"])
            for number in range(config["num_hidden_layers"])
        )
        self.head = nn.Linear(config["hidden_size"], 3)

    def forward(self, sequences: list[list[int]]) -> list[Tensor]:
        """Each sequence's marks as log-odds. The sequences are packed, as padding would double the work."""
        lengths = [len(sequence) for sequence in sequences]
        shapes = [(lengths.count(length), length) for length in sorted(set(lengths))]
        order = sorted(range(len(sequences)), key=lengths.__getitem__)
        tokens = torch.tensor([token for index in order for token in sequences[index]])
        places = torch.tensor([place for index in order for place in range(lengths[index])])
        states = self.norm(self.words[tokens].float() + self.positions[places])
        states = functional.dropout(states, 0.1, self.training)
        for layer in self.layers:
            states = layer(states, shapes)
        marks = dict(zip(order, self.head(states).split([lengths[index] for index in order]), strict=True))
        return [marks[index] for index in range(len(sequences))]
