# Runs cmake/Licences.cmake on a made-up conda environment in `scratch`.
cmake_policy(VERSION 3.25)
file(REMOVE_RECURSE "${scratch}")
set(ENV{CONDA_PREFIX} "${scratch}/environment")

function(add_package name file)
    file(WRITE "${scratch}/cache/${name}/info/index.json" "{}")
    file(WRITE "${scratch}/cache/${name}/${file}" "The terms of ${name}")
    file(WRITE "$ENV{CONDA_PREFIX}/conda-meta/${name}.json" "{\"name\": \"${name}\", \"version\": \"1.2\", "
        "\"license\": \"MIT\", \"url\": \"somewhere\", \"extracted_package_dir\": \"${scratch}/cache/${name}\"}")
endfunction()

function(expect_run pattern)
    execute_process(COMMAND ${CMAKE_COMMAND} "-Ddestination=${scratch}/licences"
        -P "${CMAKE_CURRENT_LIST_DIR}/../../cmake/Licences.cmake" ERROR_VARIABLE error)
    if(NOT error MATCHES "${pattern}")
        message(FATAL_ERROR "Expected ${pattern}, not: ${error}")
    endif()
endfunction()

function(expect_text file pattern)
    file(READ "${scratch}/licences/${file}" text)
    if(NOT text MATCHES "${pattern}")
        message(FATAL_ERROR "${file} lacks ${pattern}")
    endif()
endfunction()

expect_run("Error.*conda")

add_package(charts info/licenses/docs/COPYING)
add_package(runtime share/licenses/EXCEPTION)
add_package(wordless lib/library)
expect_run("^$")
expect_text(charts/docs/COPYING "terms of charts")
expect_text(runtime/EXCEPTION "terms of runtime")
expect_text(README.txt "charts 1.2\n +Licence: MIT\n +From: somewhere\n\n.*wordless 1.2.*no licence text")

file(REMOVE_RECURSE "${scratch}/cache/charts")
expect_run("Error.*charts")
