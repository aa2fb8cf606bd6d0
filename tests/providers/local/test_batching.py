from calibtui.providers.local.batching import Job, next_batch, shared_start


def jobs(*prompts):
    return [Job(call, tuple(prompt)) for call, prompt in enumerate(prompts)]


def test_repeats_and_probes_of_one_run_share_a_batch():
    waiting = jobs(*["q" * 90] * 5, *["p" * 60] * 5)
    assert next_batch(waiting, 128) == waiting


def test_many_calls_are_taken_oldest_first_and_fewer_when_long():
    short, long = jobs(*["q" * 90] * 200), jobs(*["q" * 1000] * 200)
    batch = next_batch(short, 128)
    assert batch == short[: len(batch)]
    assert 1 <= len(next_batch(long, 128)) <= 2 < len(batch) < 30


def test_long_prompt_waits_where_it_would_not_fit():
    waiting = jobs("p" * 50, "p" * 50, "q" * 900, "p" * 55)
    assert [job.call for job in next_batch(waiting, 128)] == [0, 1, 3]


def test_shared_start_is_the_longest_and_leaves_the_prompt_a_token():
    assert shared_start("abcd", []) == (0, 0)
    assert shared_start("abcd", ["xbcd"]) == (0, 0)
    assert shared_start("abcd", ["ax", "abxd", "x"]) == (1, 2)
    assert shared_start("abcd", ["ab"]) == (0, 2)
    assert shared_start("ab", ["abcd"]) == (0, 1)
