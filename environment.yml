# All that Cutpoint needs, from conda-forge, on Linux, macOS and Windows. Windows also needs Visual Studio's compiler.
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
  - readstat
  - zlib
  - muparser
  - giflib
  - poppler # the tests read PDF files with it
