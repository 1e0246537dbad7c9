"""Write the encoders' test data: tiny random models, and what sentence-transformers makes of them.

Each family gets a seeded model of two layers, with settings of its own.
`vectors.json` holds their vectors for `TEXTS`, and the start of the default encoder's.
Needs `pip install sentence-transformers`.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import sentence_transformers
import torch
import transformers
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

HERE = Path(__file__).parent
DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = [
    "",
    "Fair queueing",
    "  Congestion control for data-centre networks. We bound the delay of TCP flows.\n",
    "Naïve Bayes für Übersetzung, 機械翻訳 and ε-greedy bandits",
    "A regret bound for online learning with delayed feedback. " * 40,
]
LETTERS = "abcdefghijklmnopqrstuvwxyz.,-"
SPECIAL = ["<s>", "<pad>", "</s>", "<unk>"]
SIZES = {"hidden_size": 12, "num_hidden_layers": 2, "num_attention_heads": 2}


def tokenizer(lower_case: bool) -> Any:
    pieces = [*SPECIAL, *LETTERS, *(f"##{letter}" for letter in LETTERS)]
    inner = Tokenizer(models.WordPiece({p: i for i, p in enumerate(pieces)}, unk_token="<unk>"))
    inner.normalizer = normalizers.BertNormalizer(lowercase=lower_case)
    inner.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    inner.post_processor = processors.BertProcessing(("</s>", 2), ("<s>", 0))
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=inner,
        pad_token="<pad>",
        model_max_length=150,
        model_input_names=["input_ids", "attention_mask"],
    )


def write_model(family: str, lower_case: bool = True, head: bool = False) -> Path:
    folder, words = HERE / family, tokenizer(lower_case)
    shutil.rmtree(folder, ignore_errors=True)
    wide = {"hidden_dim" if family == "distilbert" else "intermediate_size": 20}
    config = transformers.AutoConfig.for_model(
        family, vocab_size=len(words), max_position_embeddings=160, pad_token_id=1, **SIZES, **wide
    )
    kind = transformers.AutoModelForMaskedLM if head else transformers.AutoModel
    model = kind.from_config(config)
    # The usual start is so close to the identity that it would hide a wrong bias or activation.
    for name, weight in model.named_parameters():
        is_gain = "norm.weight" in name.lower()
        torch.nn.init.normal_(weight, mean=float(is_gain), std=0.4)
    model.save_pretrained(folder)
    words.save_pretrained(folder)
    return folder


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")


def write_recipe(folder: Path, pooling: str, max_tokens: int, lower_case: bool = False) -> None:
    """Write the settings in the form that most published encoders have."""
    modules = [("", "Transformer"), ("1_Pooling", "Pooling")]
    write_json(
        folder / "modules.json",
        [
            {"idx": i, "name": str(i), "path": path, "type": f"sentence_transformers.models.{kind}"}
            for i, (path, kind) in enumerate(modules)
        ],
    )
    modes = ["cls_token", "mean_tokens", "max_tokens"]
    flags = {f"pooling_mode_{mode}": mode == pooling for mode in modes}
    write_json(folder / "1_Pooling/config.json", {"word_embedding_dimension": 12, **flags})
    settings = {"max_seq_length": max_tokens, "do_lower_case": lower_case}
    write_json(folder / "sentence_bert_config.json", settings)


def load(source: Path | str) -> Any:
    return SentenceTransformer(str(source), device="cpu")


def main() -> None:
    torch.manual_seed(0)
    write_recipe(write_model("bert"), "mean_tokens", 40)
    write_recipe(write_model("distilbert", lower_case=False), "max_tokens", 60, lower_case=True)
    # A plain checkpoint, with a task's head and no settings.
    write_model("roberta", head=True)
    # The settings as the installed version saves them, with a default prompt.
    folder = write_model("mpnet")
    write_recipe(folder, "cls_token", 140)
    model = load(folder)
    model.prompts, model.default_prompt_name = {"paper": "paper, "}, "paper"
    model.save(str(folder), create_model_card=False)

    vectors = {}
    for name in ["bert", "distilbert", "mpnet", "roberta", DEFAULT_ENCODER]:
        source = name if name == DEFAULT_ENCODER else HERE / name
        rows = load(source).encode(TEXTS, normalize_embeddings=True)[:, :24].tolist()
        vectors[name] = [[round(value, 6) for value in row] for row in rows]
    for unread in HERE.glob("*/special_tokens_map.json"):
        unread.unlink()
    made_by = f"sentence-transformers {sentence_transformers.__version__}"
    write_json(HERE / "vectors.json", {"made_by": made_by, "texts": TEXTS, "vectors": vectors})


if __name__ == "__main__":
    main()
