@echo off
rem Finds a Python that is new enough for run.py. The script "run" does the same for sh.
setlocal
set "FOUND="
if defined PYTHON call :try "%PYTHON%"
if not defined FOUND call :try py
if not defined FOUND call :try python
if not defined FOUND call :try python3
if not defined FOUND goto :none
%FOUND% "%~dp0run.py" %*
exit /b %errorlevel%

:try
%1 -c "import sys; sys.exit(sys.version_info < (3, 11))" <nul >nul 2>nul
if "%errorlevel%"=="0" set FOUND=%1
goto :eof

:none
echo dog-tui: Python 3.11 or later is needed; if you have it, set PYTHON to its path 1>&2
exit /b 2
