# Usage: cmake -DINPUT=FILE -DOUTPUT=FILE -P BuildId.cmake
# Writes a response file that gives a program the input's hash as its build ID.
file(SHA1 "${INPUT}" hash)
file(WRITE "${OUTPUT}" "-Wl,--build-id=0x${hash}\n")
