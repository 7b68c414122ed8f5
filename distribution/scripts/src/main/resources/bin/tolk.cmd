@echo off
rem Runs Tolk from a distribution. JAVA_OPTS adds JVM flags.
setlocal
set "TOLK_HOME=%~dp0.."
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

rem A version is "25.0.3" or, up to Java 8, "1.8.0". The outer quotes are for the command's own shell.
set "VERSION=0"
for /f "tokens=3" %%v in ('^""%JAVA%" -version 2^>^&1 ^| findstr /c:" version "^"') do for /f "delims=.-" %%m in ("%%~v") do set "VERSION=%%m"
if %VERSION% LSS 25 (
  >&2 echo tolk: "%JAVA%" is missing or older than Java 25; install Java 25 or later, or set JAVA_HOME
  exit /b 1
)

set GC="@%TOLK_HOME%\bin\gc.options"
set "USER_FLAGS=- %JAVA_OPTS% %JDK_JAVA_OPTIONS% %JAVA_TOOL_OPTIONS% %_JAVA_OPTIONS%"
set USER_FLAGS | findstr /r /c:"-XX:+Use[A-Za-z0-9]*GC " /c:"-XX:+Use[A-Za-z0-9]*GC$" >nul && set "GC="
set "HEAP="
set "SPARK="

rem SHIFT leaves the whole command line as it was. The shell parts --memory=2G at the sign.
:next
if [%1]==[] goto run
if "%~1"=="--memory" set "HEAP=-Xmx%~2"
if "%~1"=="--spark" set SPARK="@%TOLK_HOME%\bin\spark.options"
shift
goto next

:run
"%JAVA%" "@%TOLK_HOME%\bin\jvm.options" -cp "%TOLK_HOME%\lib\*" "-Dtolk.plugins=%TOLK_HOME%\plugins" %GC% %SPARK% %JAVA_OPTS% %HEAP% org.tolkmt.cli.Tolk %*
exit /b %ERRORLEVEL%
