"""The bare parse of a folder of matches. It imports nothing else, since that would slow the garbage collector."""

import json
import sys
import time
from pathlib import Path

import orjson

seconds = 0.0
for file in Path(sys.argv[1]).iterdir():
    content, began = file.read_bytes(), time.process_time()
    orjson.loads(content)
    seconds += time.process_time() - began
print(json.dumps({"total": round(seconds, 2)}))
