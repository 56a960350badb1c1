@rem What PowerShell and cmd run for "scripts/test".
@"%~dp0run.cmd" test %*
