# Makes of the installed files what Debian's policy asks of a package.

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(doc ${share}/doc/loopgraph)

# One file must have the terms of all that the package holds.
file(GLOB web_notices ${share}/loopgraph/web/*notices.txt)
foreach(notices ${web_notices})
    file(READ ${notices} text)
    # A licence that every Debian system has must be cited, and not repeated.
    string(REGEX REPLACE " +Apache License\n +Version 2.*(---- LLVM Exceptions)"
           "See /usr/share/common-licenses/Apache-2.0.\n\n\\1" text "${text}")
    file(APPEND ${doc}/copyright "\nThe web runtime in /usr/share/loopgraph/web holds:\n\n${text}")
endforeach()
set(ENV{LC_ALL} C)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog "loopgraph (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * CHANGELOG.md lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")

file(GLOB pages ${share}/man/man1/*.1)
execute_process(COMMAND gzip -9n ${pages} ${doc}/changelog COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${share}/lintian/overrides/loopgraph COPYONLY)
# Whatever the umask is.
execute_process(COMMAND chmod -R u+w,go=rX ${CPACK_TEMPORARY_DIRECTORY}/usr COMMAND_ERROR_IS_FATAL ANY)
