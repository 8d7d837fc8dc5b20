/* Starts COMMAND, at its ENTRY_POINT, on the Python that lies beside this program, and waits for it.
 *
 * With WINDOWED that is pythonw.exe. The game starts its children with the same, so none opens a console. */

#include <stdio.h>
#include <windows.h>
#include <shlwapi.h>

#ifdef WINDOWED
#define PYTHON L"pythonw.exe"
#else
#define PYTHON L"python.exe"
#endif
#define TEXT_MAX 32768 /* Windows' limit for a path and for a command line. */
#define IS_CRASH(status) ((status) >> 28 == 0xC && (status) != STATUS_CONTROL_C_EXIT)

static int fail(const wchar_t *format, DWORD code) {
    wchar_t message[256];
    swprintf(message, ARRAYSIZE(message), format, code);
#ifdef WINDOWED
    MessageBoxW(NULL, message, L"Overtick", MB_ICONERROR);
#else
    fwprintf(stderr, COMMAND L": %ls\n", message);
#endif
    return 1;
}

/* Python gets the console's events too, and decides. When the console closes, Windows ends this program
 * as soon as this returns, and that would end Python before it has said goodbye. */
static BOOL WINAPI keep_waiting(DWORD event) {
    if (event >= CTRL_CLOSE_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

/* When this program is ended, so is all that it started. */
static void tie_children(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
}

int wmain(void) {
    static wchar_t folder[TEXT_MAX], line[TEXT_MAX];
    GetModuleFileNameW(NULL, folder, TEXT_MAX);
    *wcsrchr(folder, L'\\') = 0;
    swprintf(line, TEXT_MAX, L"\"%ls\\runtime\\" PYTHON L"\" -I -X utf8 -m overtick_launch %ls %ls %ls", folder,
             COMMAND, ENTRY_POINT, PathGetArgsW(GetCommandLineW()));

    STARTUPINFOW startup = {
        .cb = sizeof startup,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
        .hStdError = GetStdHandle(STD_ERROR_HANDLE),
    };
    PROCESS_INFORMATION child;
    tie_children();
    SetConsoleCtrlHandler(keep_waiting, TRUE);
    if (!CreateProcessW(NULL, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child))
        return fail(L"Cannot start runtime\\" PYTHON L" (error %lu). Unpack the whole archive first.", GetLastError());
#ifdef WINDOWED
    /* Windows shows a busy pointer until a program first looks for messages. */
    MSG message;
    PostMessageW(NULL, WM_NULL, 0, 0);
    GetMessageW(&message, NULL, 0, 0);
#endif

    DWORD status;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    if (IS_CRASH(status))
        fail(L"Overtick crashed with status 0x%lX. README.txt says where its log is.", status);
    return status;
}
