"""Writing to a server of an earlier release, which refuses the fields that it does not know."""

import logging
from collections.abc import Mapping
from typing import Any

from memvet.frozen import field_names
from memvet.language.messages import tr
from memvet.model.drafts import DESCRIPTIVE
from memvet.model.errors import MemvetError
from memvet.model.record import Evidence, Record

# A record says the same without these, as it does without what memvet itself adds.
_DISPENSABLE = {"keywords"}


def fitted(arguments: Mapping[str, Any], description: Mapping[str, Any], url: str) -> dict[str, Any]:
    """The request less the fields that the server's OpenAPI description lacks, unless that changes its meaning."""
    schemas = description["components"]["schemas"]
    of_records, of_evidence = (
        set(field_names(model)) - set(schemas[model.__name__]["properties"]) for model in (Record, Evidence)
    )
    records = arguments.get("records") or [arguments]
    lost = of_records & DESCRIPTIVE.keys() & {name for record in records for name in record}
    if needed := ", ".join(sorted(lost - _DISPENSABLE)):
        message = tr(
            f"The server at {url} runs an older memvet, which cannot keep {needed}. Have it upgraded, or leave that out.",
            f"{url} 上的 memvet 版本较旧，无法保存 {needed}。请先升级服务器，或去掉这些内容。",
        )
        raise MemvetError("older_server", message)
    if listed := ", ".join(sorted(lost)):
        logging.getLogger("memvet").warning(
            tr(
                f"The server at {url} runs an older memvet, so this goes without {listed}.",
                f"{url} 上的 memvet 版本较旧，因此 {listed} 不会保存。",
            )
        )

    def fit(record: Mapping[str, Any]) -> dict[str, Any]:
        source = [_without(each, of_evidence) for each in record.get("source", ())]
        return _without(record, of_records) | ({"source": source} if source else {})

    return {**arguments, "records": list(map(fit, records))} if "records" in arguments else fit(arguments)


def _without(fields: Mapping[str, Any], names: set[str]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name not in names}
