@echo off
rem Runs the project from a clone on Windows, installing what that needs into .venv first.
rem
rem   run [ARGS]    nineteenth ARGS: the bot, or demo, setup, check, status and the rest
rem
rem It works in the clone's folder, so give other files by their full path.
setlocal
cd /d "%~dp0" || exit /b 1

set "python=.venv\Scripts\python.exe"
set "part=bot"
set "project=."
if /i "%~1"=="demo" set "part=demo"
if /i "%~1"=="demo" set "project=.[demo]"

rem The stamp is a copy of the two files that the install was made from.
if not exist "%python%" goto make_venv
copy /y /b pyproject.toml + constraints.txt .venv\run-wanted >nul || goto failed
fc /b .venv\run-wanted ".venv\run-%part%" >nul 2>&1 && goto run
"%python%" -m pip --version >nul 2>&1 && goto install

:make_venv
rem With a Python newer than 3.14, pip would have to compile some of the pinned packages.
set "base=py -3"
for %%v in (3.11 3.12 3.13 3.14) do py -%%v -c "pass" >nul 2>&1 && set "base=py -%%v"
%base% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 || set "base=python"
%base% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 || goto no_python
%base% -m venv --clear .venv || goto failed

:install
echo Installing into .venv. This happens once, and again when the dependencies change. 1>&2
set "pip=%python% -m pip install --quiet --disable-pip-version-check -c constraints.txt"
%pip% hatchling editables 1>&2 || goto failed
%pip% --no-build-isolation --editable "%project%" 1>&2 || goto failed
copy /y /b pyproject.toml + constraints.txt ".venv\run-%part%" >nul

:run
"%python%" -m bot.cli %*
exit /b %errorlevel%

:no_python
echo run: Python 3.11 or newer is needed. Get it from https://www.python.org/downloads/ 1>&2
exit /b 1

:failed
echo run: The install failed. Check the network and the disk, then run this again. 1>&2
exit /b 1
