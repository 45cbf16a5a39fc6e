// The part of {fmt} that is not templates. As headers it would cost seconds in every file, and as the
// system's library the program would need it to run.
#include <fmt/format-inl.h>

// The headers leave these to the library.
FMT_BEGIN_NAMESPACE
namespace detail {
template auto thousands_sep_impl<char>(locale_ref) -> thousands_sep_result<char>;
template auto decimal_point_impl<char>(locale_ref) -> char;
#if FMT_VERSION / 10000 == 8
template auto format_float<double>(double, int, float_specs, buffer<char>&) -> int;
template auto format_float<long double>(long double, int, float_specs, buffer<char>&) -> int;
template auto snprintf_float<double>(double, int, float_specs, buffer<char>&) -> int;
template auto snprintf_float<long double>(long double, int, float_specs, buffer<char>&) -> int;
#elif FMT_VERSION / 10000 == 10
template void vformat_to(buffer<char>&, string_view, typename vformat_args<>::type, locale_ref);
#endif
}  // namespace detail
FMT_END_NAMESPACE
