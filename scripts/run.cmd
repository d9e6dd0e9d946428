@echo off
rem Installs the tools, builds megabuild with MSVC and runs it with the given arguments.
rem Needs Visual Studio 2022 or its Build Tools, and micromamba, mamba or conda.
setlocal DisableDelayedExpansion
for %%F in ("%~dp0..") do set "root=%%~fF"
if not defined MEGABUILD_TOOLS set "MEGABUILD_TOOLS=%LOCALAPPDATA%\megabuild\tools"
set "MEGABUILD_TOOLCHAIN=%MEGABUILD_TOOLS%\build"
set "pins=%root%\scripts\environments"

set "client="
for %%C in (micromamba.exe mamba.exe conda.exe) do if not defined client set "client=%%~$PATH:C"
if not defined client set "client=%MAMBA_EXE%"
if not defined client set "client=%CONDA_EXE%"
if not defined client (
    echo error: micromamba, mamba or conda is needed to install the tools, and none is on PATH.>&2
    exit /b 2
)

rem Copies of the pins tell which tools are installed.
fc /b "%pins%\build.txt" "%MEGABUILD_TOOLCHAIN%\build.txt" >nul 2>&1
if errorlevel 1 goto install
fc /b "%pins%\build.Windows.txt" "%MEGABUILD_TOOLCHAIN%\build.Windows.txt" >nul 2>&1
if not errorlevel 1 goto compile

:install
echo Installing the build tools from conda-forge>&2
if exist "%MEGABUILD_TOOLCHAIN%" rmdir /s /q "%MEGABUILD_TOOLCHAIN%"
if exist "%root%\build\msvc" rmdir /s /q "%root%\build\msvc"
"%client%" create --yes --prefix "%MEGABUILD_TOOLCHAIN%" --override-channels --channel conda-forge --file "%pins%\build.txt" --file "%pins%\build.Windows.txt" >&2
if errorlevel 1 exit /b 1
copy "%pins%\build.txt" "%MEGABUILD_TOOLCHAIN%" >nul
copy "%pins%\build.Windows.txt" "%MEGABUILD_TOOLCHAIN%" >nul

:compile
rem The environment's activation finds Visual Studio.
if not exist "%root%\build\msvc\build.ninja" "%client%" run --prefix "%MEGABUILD_TOOLCHAIN%" cmake -S "%root%" --preset msvc --log-level=WARNING >&2
set "quiet=--quiet"
if not exist "%root%\build\msvc\megabuild.exe" set "quiet="
"%client%" run --prefix "%MEGABUILD_TOOLCHAIN%" ninja -C "%root%\build\msvc" %quiet% megabuild >&2
if errorlevel 1 exit /b 1

rem What megabuild needs on PATH, apart from our CMake and Ninja, which no build should find.
set "needed=%MEGABUILD_TOOLCHAIN%\for-megabuild"
if not exist "%needed%\sccache.exe" (
    if not exist "%needed%" mkdir "%needed%"
    copy "%MEGABUILD_TOOLCHAIN%\Library\bin\*.dll" "%needed%" >nul
    for %%P in (rattler-build sccache) do for %%D in (bin Scripts Library\bin) do (
        if exist "%MEGABUILD_TOOLCHAIN%\%%D\%%P.exe" copy "%MEGABUILD_TOOLCHAIN%\%%D\%%P.exe" "%needed%" >nul
    )
)
set "PATH=%needed%;%PATH%"
"%root%\build\msvc\megabuild.exe" %*
exit /b %errorlevel%
