// The work and results files of the current folder. AutoPrimeNet keeps a numbered pair for each worker.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace culehmer {

std::filesystem::path workFileOf(unsigned worker);
std::filesystem::path resultsFileOf(unsigned worker);

// Whether AutoPrimeNet would take it for one of those.
bool isNumberedWorkFile(const std::filesystem::path& file);
bool isNumberedResultsFile(const std::filesystem::path& file);

// Where AutoPrimeNet copies the lines of `resultsFile` that it has sent.
std::filesystem::path sentFileOf(const std::filesystem::path& resultsFile);

// The one that the settings name, the usual one, and the numbered ones, each once. They need not exist.
std::vector<std::filesystem::path> allWorkFiles(const std::filesystem::path& named);
std::vector<std::filesystem::path> allResultsFiles(const std::filesystem::path& named);
std::vector<std::filesystem::path> allSentFiles(const std::filesystem::path& resultsFile);

// For the end of a message that `file` has no work: a few words, if the user may have meant a numbered one.
std::string workerAdvice(const std::filesystem::path& file);

}  // namespace culehmer
