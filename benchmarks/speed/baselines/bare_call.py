"""The least that a script can do to ask a model: python bare_call.py BASE_URL"""

import sys

import httpx

body = {"model": "gpt-5-mini", "input": "How long is the season?"}
response = httpx.post(f"{sys.argv[1]}/responses", json=body, timeout=60)
print(response.json()["output"][-1]["content"][0]["text"])
