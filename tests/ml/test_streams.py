from tutor.ml.streams import Purpose, stream


def test_no_two_seeds_purposes_or_batches_share_a_stream():
    keys = [(seed, purpose, batch) for seed in range(5) for purpose in Purpose for batch in range(5)]
    assert len({stream(*key).random() for key in keys}) == len(keys)
