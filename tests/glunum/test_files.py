from concurrent.futures import ThreadPoolExecutor

from glunum.files import NewFiles


def test_savers_side_by_side_never_share_a_name(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: NewFiles(tmp_path).save("a.jpg", bytes([n])), range(40)))
    assert sorted(path.read_bytes()[0] for path in tmp_path.iterdir()) == list(range(40))
