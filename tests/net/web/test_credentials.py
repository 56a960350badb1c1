from datetime import timedelta

from cryptography import x509

from dog_net.protocol import tls
from dog_net.web.credentials import server_context


def test_the_certificate_is_kept_and_has_what_apple_asks_for(tmp_path):
    path = tmp_path / "certificate.pem"
    server_context(path)
    kept = path.read_bytes()
    server_context(path)
    assert path.read_bytes() == kept
    made = x509.load_pem_x509_certificate(kept)
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    kinds = {type(each.value) for each in made.extensions}
    assert kinds == {x509.SubjectAlternativeName, x509.ExtendedKeyUsage}


def test_one_that_is_damaged_or_about_to_expire_is_replaced(tmp_path, monkeypatch):
    path = tmp_path / "certificate.pem"
    with monkeypatch.context() as patch:
        patch.setattr(tls, "_LONGEST_FOR_BROWSERS", timedelta(days=10))
        old = tls.Certificate.generate(for_browsers=True).pem
    keyless = tls.Certificate.generate(for_browsers=True).pem[100:]
    for unusable in (old, keyless, "", "ü"):
        path.write_text(unusable, "utf-8")
        server_context(path)
        assert tls.Certificate(path.read_text()).time_left > timedelta(days=800)
        assert path.read_text() != unusable


def test_one_that_cannot_be_kept_serves_all_the_same(tmp_path):
    (tmp_path / "file").touch()
    assert server_context(tmp_path / "file" / "certificate.pem")
