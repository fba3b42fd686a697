# All that Cutpoint needs, from conda-forge, on Linux, macOS and Windows. Read it with micromamba.
# Windows also needs Visual Studio's compiler, and macOS needs Xcode's command line tools.
name: cutpoint
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - ccache
  - qt6-main
  - qt6-charts
  - eigen
  - libhwy
  - tbb-devel
  - fast_float
  - libarchive
  - expat
  - sel(linux): readstat # elsewhere CMake builds it
  - libiconv
  - zlib
  - muparser
  - giflib
  - freetype # for its licence text, which the package of the library itself lacks
  - poppler # the tests read PDF files with it
