# A toolchain file: 64-bit Arm Linux from another Linux. Not static, since it must load NVIDIA's libraries.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
