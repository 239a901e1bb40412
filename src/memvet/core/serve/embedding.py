"""An embedding model, run by fastembed. Nothing is downloaded unless the caller says so."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from memvet.language.fold import one_line
from memvet.language.messages import tr
from memvet.model.errors import MemvetError

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_WEIGHTS = ("onnx/model.onnx", "model.onnx", "model_optimized.onnx")
_BATCH = 16
_SCALE = 127
# These have the shape of an answer and say nothing. Any "how long" is close to any "three days", and models
# differ widely in how alike they find any two texts, so a record is measured against the closest of these.
_EMPTY_ANSWERS = (
    "It takes about three days.", "大约需要三天。",
    "It is due every Friday morning.", "每周五上午之前完成。",
    "We use the usual one for that.", "我们用的是常见的那一种。",
    "I like that one best.", "我最喜欢那个。",
    "It costs two hundred.", "费用是两百元。",
    "A manager has to approve it.", "需要负责人同意。",
    "It is kept in the usual place.", "放在平时的地方。",
    "That is done by the standard process.", "按照标准流程办理。",
)  # fmt: skip
_CLOSEST_EMPTY = 3


class Model:
    def __init__(self, engine: Any) -> None:
        self._engine = engine
        self._empty = self.vectors(_EMPTY_ANSWERS)

    def vectors(self, texts: Sequence[str]) -> list[bytes]:
        """One signed byte a dimension, which loses nothing that ranking needs."""
        made = self._engine.passage_embed(texts, batch_size=_BATCH)
        return [(each / abs(each).max() * _SCALE).round().astype("int8").tobytes() for each in made]

    def closeness(self, query: str, vectors: Sequence[bytes]) -> list[float]:
        """1 for the same meaning, and 0 for a text that is no closer than an empty answer."""
        import numpy

        (asked,) = self._engine.query_embed(query)
        packed = numpy.frombuffer(b"".join((*self._empty, *vectors)), "int8")
        rows = packed.reshape(-1, len(asked)).astype("float32")
        cosines = rows @ asked / numpy.linalg.norm(rows, axis=1) / numpy.linalg.norm(asked)
        empty, texts = numpy.split(cosines, [len(self._empty)])
        floor = numpy.sort(empty)[-_CLOSEST_EMPTY:].mean()
        return list(map(float, (texts - floor) / (1 - floor)))


@lru_cache(maxsize=2)
def load(name: str, download: bool = False) -> Model:
    """`name` is one of fastembed's, a Hugging Face repository with ONNX weights, or a folder like one."""
    try:
        import fastembed  # noqa: F401
    except ImportError:
        raise MemvetError(
            "model_missing",
            tr(
                "Search by meaning needs an extra. In a clone of memvet, install it again as `.[semantic]`.",
                "按语义搜索需要额外组件。请在 memvet 的克隆仓库中以 `.[semantic]` 重新安装。",
            ),
        ) from None
    try:
        return Model(_engine(name, download))
    # The hub's client, the tokenizer and the ONNX runtime share no narrower kind of error.
    except Exception as error:
        raise MemvetError("model_missing", _not_loaded(name, error, download)) from None


def _not_loaded(name: str, error: Exception, download: bool) -> str:
    if not download:
        return tr(
            f"The model {name} is missing or unreadable. Run `memvet embed` to download it.",
            f"模型 {name} 不存在或无法读取。请运行 `memvet embed` 下载。",
        )
    cause = one_line(str(error), 300)
    return tr(
        f"The model {name} could not be loaded ({cause}). Check the name and your access to Hugging Face, "
        "or give a folder that holds an ONNX model: `memvet embed --model FOLDER`.",
        f"无法加载模型 {name}（{cause}）。请检查名称以及能否访问 Hugging Face，"
        "或指定存有 ONNX 模型的文件夹：`memvet embed --model 文件夹`。",
    )


def _engine(name: str, download: bool) -> Any:
    import onnxruntime
    from fastembed import TextEmbedding
    from huggingface_hub import constants, snapshot_download

    onnxruntime.disable_telemetry_events()
    folder = Path(name).expanduser()
    if not folder.is_absolute():
        if name.lower() in _known():
            return TextEmbedding(name, cache_dir=constants.HF_HUB_CACHE, local_files_only=not download)
        files = ["*.json", *_WEIGHTS]
        folder = Path(snapshot_download(name, allow_patterns=files, local_files_only=not download))
    alias = f"memvet/{folder}"
    if alias.lower() not in _known():
        _register(alias, folder)
    return TextEmbedding(alias, cache_dir=str(folder), specific_model_path=str(folder))


def _known() -> set[str]:
    from fastembed import TextEmbedding

    return {each["model"].lower() for each in TextEmbedding.list_supported_models()}


def _register(alias: str, folder: Path) -> None:
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    config = json.loads((folder / "config.json").read_bytes())
    pooling = folder / "1_Pooling/config.json"
    by_first = pooling.exists() and json.loads(pooling.read_bytes()).get("pooling_mode_cls_token")
    TextEmbedding.add_custom_model(
        alias,
        pooling=PoolingType.CLS if by_first else PoolingType.MEAN,
        normalization=True,
        sources=ModelSource(hf=alias),
        dim=config["hidden_size"],
        model_file=next((each for each in _WEIGHTS if (folder / each).exists()), _WEIGHTS[0]),
    )
