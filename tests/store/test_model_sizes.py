import pytest

from calibtui.store.model_sizes import is_small

SMALL = """ollama:llama3.2:1b ollama:qwen2.5:0.5b-instruct-q4_K_M ollama:gemma3:270m llama3.2:3b
    compatible:Qwen/Qwen2.5-0.5B-Instruct HuggingFaceTB/SmolLM2-360M-Instruct ollama:gemma3n:e4b
    openrouter:google/gemma-3n-e4b-it:free openrouter:meta-llama/llama-3.2-3b-instruct
    compatible:/models/70b/Llama-3.2-1B-Instruct-Q8_0.gguf ollama:hf.co/unsloth/Qwen3-4B-GGUF:Q4_K_M
    compatible:deepseek-coder-6.7b-instruct.Q4_K_M.gguf stabilityai/stablelm-2-1_6b bloom-1b7
    compatible:SmolLM2-1_7B mlx-community/Qwen3-1.7B-4bit ollama:deepseek-r1:1.5b gemma2b
    TinyLlama-1.1B-intermediate-step-1431k-3T EleutherAI/pythia-70m compatible:ministral-3b-latest
    ollama:llama3.2 ollama:llama3.2:latest ollama:phi3 ollama:phi3:mini ollama:phi3.5 ollama:phi
    ollama:tinyllama ollama:gemma3 ollama:gemma3:latest compatible:gemma3 ollama:gemma3n ollama:qwen
    ollama:phi4-mini microsoft/Phi-3-mini-128k-instruct microsoft/phi-2 microsoft/phi-1_5 gpt2
    ollama:smollm2 ollama:moondream ollama:deepseek-coder ollama:granite4 ollama:orca-mini
    ibm-granite/granite-4.0-h-micro Qwen/Qwen3-4B-Instruct-2507/model.gguf OLLAMA:Llama3.2:1B"""
NOT_SMALL = """ollama:mixtral:8x7b ollama:qwen3:30b-a3b Qwen/Qwen3-235B-A22B Qwen1.5-MoE-A2.7B
    ollama:mistral:7b ollama:llama3.1:8b-instruct-q4_0 Qwen/Qwen2.5-14B-Instruct-1M bloom-7b1
    mlx-community/Llama-3.3-70B-Instruct-4bit anthropic:claude-sonnet-4-5[1m] openai:gpt-5-mini
    openai:gpt-4.1-nano openai:gpt-4o openai:o4-mini gemini:gemini-2.5-flash-lite minimax/minimax-m1
    gemini:gemini-1.5-flash-8b ollama:gemma3:27b ollama:gemma3:12b-it-qat ollama:phi3:medium
    ollama:phi3:14b ollama:phi4 microsoft/Phi-3.5-MoE-instruct ollama:llama3.2-vision llama_3_1_8b
    meta-llama/Llama-3.2-90B-Vision ollama:llama3.3 ollama:llama3 ollama:qwen3 ollama:gpt-oss:20b
    meta-llama/Llama-4-Scout-17B-16E llama-4-scout-10m compatible:deepseek-coder compatible:qwen
    openrouter:mistralai/mistral-small openai:ft:gpt-4o:acme::9x7k3b llama-2-7b.Q4_K_M.gguf
    compatible:fake dolphin-2.9-llama3-70b-4.0bpw ollama:dolphin3 paste:ChatGPT 4b-labs/big-70b"""


@pytest.mark.parametrize("label", [*SMALL.split(), "paste:Llama 3.2 1B", "Phi 3 Mini"])
def test_a_size_or_a_family_under_seven_billion_is_small(label):
    assert is_small(label)


@pytest.mark.parametrize("label", NOT_SMALL.split())
def test_a_large_or_unknown_model_is_not_small(label):
    assert not is_small(label)
