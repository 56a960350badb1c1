@rem What PowerShell and cmd run for "scripts/play".
@"%~dp0run.cmd" play %*
