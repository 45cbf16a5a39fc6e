// As much of NVRTC as the search for one asks about. The build defines its version and its one card.
extern "C" {

int nvrtcVersion(int* major, int* minor) {
  *major = MAJOR;
  *minor = MINOR;
  return 0;
}

int nvrtcGetNumSupportedArchs(int* count) {
  *count = 1;
  return 0;
}

int nvrtcGetSupportedArchs(int* capabilities) {
  *capabilities = OLDEST_CAPABILITY;
  return 0;
}
}
