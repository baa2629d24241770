import pickle

from nx_multiscale.plumbing.messages import Keyword, Message


def test_a_message_reads_as_python_and_keeps_its_keywords_between_processes():
    error = ValueError(Message("Lower ", Keyword("n_jobs"), ", or pass ", Keyword("quality", "signed"), "."))
    copy = pickle.loads(pickle.dumps(error))
    assert str(copy) == str(error) == 'Lower n_jobs, or pass quality="signed".'
    assert copy.args[0].spelled(lambda keyword: keyword.name.upper()) == "Lower N_JOBS, or pass QUALITY."
