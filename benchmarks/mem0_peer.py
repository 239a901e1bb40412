"""mem0, answering one JSON request a line. It runs in its own environment, and imports nothing of memvet's."""

import json
import os
import sys
import time
import warnings
from pathlib import Path

MODEL = "Xenova/all-MiniLM-L6-v2"


def open_memory(folder):
    os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=str(folder))
    import fastembed
    from fastembed.common.model_description import ModelSource, PoolingType
    from huggingface_hub import constants
    from mem0 import Memory
    from spacy.lang.en.stop_words import STOP_WORDS

    os.environ["FASTEMBED_CACHE_PATH"] = constants.HF_HUB_CACHE
    fastembed.TextEmbedding.add_custom_model(MODEL, PoolingType.MEAN, True, ModelSource(hf=MODEL), 384)
    qdrant = {"path": str(folder / "qdrant"), "on_disk": True, "embedding_model_dims": 384}
    memory = Memory.from_config(
        {
            "embedder": {"provider": "fastembed", "config": {"model": MODEL}},
            "vector_store": {"provider": "qdrant", "config": qdrant},
            # Never called, since nothing is inferred.
            "llm": {
                "provider": "openai",
                "config": {"api_key": "none", "openai_base_url": "http://127.0.0.1:9"},
            },
            "history_db_path": str(folder / "history.db"),
        }
    )
    # mem0 silently drops its keyword half if it cannot download a stop word list, so it is handed one.
    (folder / "english.txt").write_text("\n".join(sorted(STOP_WORDS)), encoding="utf-8")
    keywords = fastembed.SparseTextEmbedding("Qdrant/bm25", specific_model_path=str(folder))
    memory.vector_store._bm25_encoder = keywords
    return memory


def main():
    warnings.filterwarnings("ignore", "Payload indexes have no effect")
    answers, sys.stdout = sys.stdout, sys.stderr
    memory = open_memory(Path(sys.argv[1]))
    for line in sys.stdin:
        request, hits = json.loads(line), []
        start = time.perf_counter()
        if "add" in request:
            memory.add(request["add"], user_id="owner", infer=False)
        else:
            hits = memory.search(request["search"], top_k=request["limit"], filters={"user_id": "owner"})[
                "results"
            ]
        seconds = time.perf_counter() - start
        print(
            json.dumps({"seconds": seconds, "hits": [hit["memory"] for hit in hits]}),
            file=answers,
            flush=True,
        )


if __name__ == "__main__":
    main()
