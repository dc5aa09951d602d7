@echo off
rem Starts a built Tablerock on Windows. The script beside this one explains each step.
setlocal DisableDelayedExpansion
set "lib=%~dp0..\lib"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"

set "archive=-Xshare:auto"
if exist "%lib%\classes.jsa" set "archive=-XX:SharedArchiveFile=%lib%\classes.jsa"
if "%~1"=="warm-up" if "%~2"=="" set "archive=-XX:ArchiveClassesAtExit=%lib%\classes.jsa"

set "sizes="
for %%c in (import import-azurite export copy count purge query table) do if "%~1"=="%%c" set "sizes=-Xmx768m -Xmn48m"
if defined sizes goto run

rem cmd splits arguments at = too, and shift leaves the whole list as it was.
set "memory=%TABLEROCK_MEMORY%"
:next
if "%~1"=="--memory" set "memory=%~2"
shift
if not "%~1"=="" goto next

set "amount=0"
if not defined memory goto run
for /f "delims=mMgG" %%a in ("%memory%") do set "amount=%%a"
rem A variable that is no number counts as 0.
set /a "megabytes=amount"
if not "%memory:g=%"=="%memory%" set /a "megabytes*=1024"
set /a "heap=megabytes/4, direct=megabytes/2"
if %megabytes% geq 256 set "sizes=-Xms%heap%m -Xmx%heap%m -XX:MaxDirectMemorySize=%direct%m"
if %megabytes% gtr 4096 set "sizes=%sizes% -XX:-UseSerialGC -XX:+UseG1GC"

:run
"%java%" "@%lib%\jvm.options" %sizes% "%archive%" "-Djava.library.path=%lib%\native" %TABLEROCK_JAVA_OPTIONS% -jar "%lib%\tablerock.jar" %*
exit /b %errorlevel%
