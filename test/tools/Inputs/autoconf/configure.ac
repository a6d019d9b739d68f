AC_INIT([user], [1])
dnl From here on, any word on standard error fails a check.
AC_LANG_WERROR
AC_PROG_CC
AC_PROG_CPP
AC_PROG_CXX
AC_CHECK_HEADERS([math.h no_such_header.h])
AC_CHECK_FUNCS([getpid no_such_function])
AC_CHECK_SIZEOF([short])
AC_OUTPUT
