"""Random models in the layouts of the real ones."""

import json
import string

import safetensors.torch
import torch
import transformers
from sentence_transformers import CrossEncoder, SentenceTransformer
from sentence_transformers.base.modules import Dense, Transformer
from sentence_transformers.sentence_transformer.modules import LayerNorm, Pooling
from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

from clauserank.core.files import write_json
from tests.data import CONTRACTS

SIZE = 16
SPECIAL = {f"{name}_token": f"[{name.upper()}]" for name in ("pad", "unk", "cls", "sep", "mask")}
SHAPE = {"hidden_size": SIZE, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
TEXTS = list(CONTRACTS.values())


def wordpiece():
    words = sorted({word for text in TEXTS for word in text.lower().split() if word.isalpha()})
    letters = [*string.ascii_lowercase, *string.digits, *string.punctuation]
    vocabulary = dict.fromkeys([*SPECIAL.values(), *letters, *(f"##{letter}" for letter in letters), *words])
    return transformers.BertTokenizer(vocab={token: number for number, token in enumerate(vocabulary)})


def byte_pairs():
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    tokenizer.train_from_iterator(
        TEXTS, trainers.BpeTrainer(vocab_size=2000, special_tokens=[*SPECIAL.values()], initial_alphabet=alphabet)
    )
    tokenizer.post_processor = processors.TemplateProcessing(
        "[CLS] $A [SEP]", "[CLS] $A [SEP] $B [SEP]", [("[CLS]", 2), ("[SEP]", 3)]
    )
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, model_input_names=["input_ids", "attention_mask"], **SPECIAL
    )


def save_bert(folder, kind):
    tokenizer = wordpiece()
    config = transformers.BertConfig(vocab_size=len(tokenizer), num_labels=1, initializer_range=0.2, **SHAPE)
    kind(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def save_modernbert(folder, extra_tokens=()):
    tokenizer = byte_pairs()
    tokenizer.add_tokens(list(extra_tokens))
    ids = {"pad_token_id": 0, "bos_token_id": 2, "cls_token_id": 2, "eos_token_id": 3, "sep_token_id": 3}
    config = transformers.ModernBertConfig(vocab_size=len(tokenizer), initializer_range=0.2, **ids, **SHAPE)
    transformers.ModernBertModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def save_ettin(folder, scratch):
    sentence = {"module_input_name": "sentence_embedding"}
    modules = [
        Transformer(save_modernbert(scratch)),
        Pooling(SIZE, "cls"),
        Dense(SIZE, SIZE, bias=False, activation_function=torch.nn.GELU(), **sentence),
        LayerNorm(SIZE),
        Dense(SIZE, 1, activation_function=torch.nn.Identity(), module_output_name="scores", **sentence),
    ]
    CrossEncoder(modules=modules).save_pretrained(str(folder), create_model_card=False)


def save_gte(folder):
    """Written out file by file, so that it does not lean on the code under test."""
    save_modernbert(folder, ["[Q] ", "[D] "])
    dense = {"in_features": SIZE, "out_features": 8, "bias": False}
    write_json(folder / "1_Dense/config.json", dense | {"activation_function": "torch.nn.modules.linear.Identity"})
    safetensors.torch.save_file({"linear.weight": torch.randn(8, SIZE)}, folder / "1_Dense/model.safetensors")
    write_json(folder / "sentence_bert_config.json", {"max_seq_length": 299, "do_lower_case": False})
    modules = [("", "sentence_transformers.models.Transformer"), ("1_Dense", "pylate.models.Dense.Dense")]
    listed = [{"idx": idx, "name": str(idx), "path": path, "type": kind} for idx, (path, kind) in enumerate(modules)]
    write_json(folder / "modules.json", listed)
    config = {"model_type": "ColBERT", "query_prefix": "[Q] ", "document_prefix": "[D] ", "query_length": 48}
    config |= {"document_length": 300, "attend_to_expansion_tokens": False, "skiplist_words": [*string.punctuation]}
    (folder / "config_sentence_transformers.json").write_text(json.dumps(config))


def save_mpnet(folder):
    tokenizer = wordpiece()
    # MPNet counts positions from the token that has the id 1, whatever it is called.
    tokenizer.pad_token, shape = "[UNK]", SHAPE | {"max_position_embeddings": 514}
    config = transformers.MPNetConfig(vocab_size=len(tokenizer), initializer_range=0.2, pad_token_id=1, **shape)
    transformers.MPNetModel(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def build_all(root):
    torch.manual_seed(0)
    save_bert(root / "cross", transformers.BertForSequenceClassification)
    encoder = Transformer(save_bert(root / "scratch-bert", transformers.BertModel), max_seq_length=64)
    SentenceTransformer(modules=[encoder, Pooling(SIZE)]).save_pretrained(
        str(root / "encoder"), create_model_card=False
    )
    save_ettin(root / "ettin", root / "scratch-modernbert")
    save_gte(root / "gte")
    save_mpnet(root / "mpnet")
    return root
