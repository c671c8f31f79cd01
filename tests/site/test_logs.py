import logging

from nomicsite.logs import OnlyOurTracebacks


def test_a_request_for_another_host_is_logged_in_a_line(db, client, caplog):
    assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400
    [record] = caplog.records
    assert OnlyOurTracebacks().filter(record)
    assert "elsewhere.example" in logging.Formatter().format(record)
    assert "Traceback" not in logging.Formatter().format(record)


def test_a_fault_keeps_its_traceback():
    record = logging.makeLogRecord({"name": "django.request", "exc_info": (KeyError, KeyError(), None)})
    assert OnlyOurTracebacks().filter(record)
    assert record.exc_info
