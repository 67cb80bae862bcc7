#include "compiler/import/gltf/formulas.hpp"

#include <array>

namespace gsg::compiler::import::gltf {

namespace {

constexpr unsigned bools = type_bit(SocketType::Bool);
constexpr unsigned ints = type_bit(SocketType::Int);
constexpr unsigned scalars = type_bit(SocketType::Float);
constexpr unsigned float2 = type_bit(SocketType::Vec2);
constexpr unsigned float3 = type_bit(SocketType::Vec3);
constexpr unsigned float4 = type_bit(SocketType::Vec4);
constexpr unsigned float_n = scalars | float2 | float3 | float4;
constexpr unsigned matrices =
    type_bit(SocketType::Mat2) | type_bit(SocketType::Mat3) | type_bit(SocketType::Mat4);
constexpr unsigned floats = float_n | matrices;
constexpr unsigned anything = ~0U;

// clang-format off
constexpr auto formula_table = std::to_array<Formula>({
    // Constants
    {"math/E", 0, "", "value:float = 2.718281828459045"},
    {"math/Pi", 0, "", "value:float = pi"},
    {"math/Tau", 0, "", "value:float = tau"},
    {"math/Inf", 0, "", "value:float = inf"},
    {"math/NaN", 0, "", "value:float = nan"},
    {"math/random", 0, "", "value:float = random()"},

    // Arithmetic
    {"math/abs", floats, "a", "value = abs($a)"},
    {"math/abs", ints, "a", "value = max($a, 0 - $a)"},
    {"math/sign", floats | ints, "a", "value = sign($a)"},
    {"math/trunc", floats, "a", "value = trunc($a)"},
    {"math/floor", floats, "a", "value = floor($a)"},
    {"math/ceil", floats, "a", "value = ceil($a)"},
    {"math/round", floats, "a", "value = round($a)"},
    {"math/fract", floats, "a", "value = fract($a)"},
    {"math/neg", floats, "a", "value = -$a"},
    {"math/neg", ints, "a", "value = 0 - $a"},
    {"math/add", floats | ints, "a b", "value = $a + $b"},
    {"math/sub", floats | ints, "a b", "value = $a - $b"},
    {"math/mul", float_n | ints, "a b", "value = $a * $b"},
    {"math/mul", matrices, "a b", "value = multiply_components($a, $b)"},
    {"math/div", floats, "a b", "value = $a / $b"},
    {"math/div", ints, "a b", "value = IntQuotient($a, $b)"},
    {"math/rem", floats, "a b", "value = each Remainder($a, $b)"},
    {"math/rem", ints, "a b", "value = IntRemainder($a, $b)"},
    {"math/min", floats, "a b", "value = each Minimum($a, $b)"},
    {"math/min", ints, "a b", "value = min($a, $b)"},
    {"math/max", floats, "a b", "value = each Maximum($a, $b)"},
    {"math/max", ints, "a b", "value = max($a, $b)"},
    {"math/clamp", floats, "a b c", "value = each Between($a, $b, $c)"},
    {"math/clamp", ints, "a b c", "value = clamp($a, min($b, $c), max($b, $c))"},
    {"math/saturate", floats, "a", "value = abs(saturate($a))"},
    {"math/mix", float_n, "a b c", "value = (1 - $c) * $a + $c * $b"},
    {"math/mix", matrices, "a b c",
     "value = multiply_components(1 - $c, $a) + multiply_components($c, $b)"},
    {"math/smoothStep", float_n, "a b c",
     "T = saturate(($c - min($a, $b)) / abs($b - $a)); value = $T * $T * (3 - 2 * $T)"},

    // Comparison and logic
    {"math/eq", floats | ints | bools, "a b", "value:bool = $a == $b"},
    {"ref/eq", 0, "a:ref b:ref", "value:bool = $a == $b"},
    {"math/lt", scalars | ints, "a b", "value:bool = $a < $b"},
    {"math/le", scalars | ints, "a b", "value:bool = $a <= $b"},
    {"math/gt", scalars | ints, "a b", "value:bool = $a > $b"},
    {"math/ge", scalars | ints, "a b", "value:bool = $a >= $b"},
    {"math/isNaN", 0, "a:float", "value:bool = is_nan($a)"},
    {"math/isInf", 0, "a:float", "value:bool = is_inf($a)"},
    {"math/select", anything, "a b condition:bool", "value = select($condition, $a, $b)"},
    {"math/not", bools, "a", "value = not $a"},
    {"math/not", ints, "a", "value = bit_not($a)"},
    {"math/and", bools, "a b", "value = $a and $b"},
    {"math/and", ints, "a b", "value = bit_and($a, $b)"},
    {"math/or", bools, "a b", "value = $a or $b"},
    {"math/or", ints, "a b", "value = bit_or($a, $b)"},
    {"math/xor", bools, "a b", "value = $a != $b"},
    {"math/xor", ints, "a b", "value = bit_xor($a, $b)"},
    {"math/asr", ints, "a b", "value = shift_right($a, $b)"},
    {"math/lsl", ints, "a b", "value = shift_left($a, $b)"},
    {"math/clz", ints, "a", "value = leading_zeros($a)"},
    {"math/ctz", ints, "a", "value = trailing_zeros($a)"},
    {"math/popcnt", ints, "a", "value = bit_count($a)"},

    // Angles and powers
    {"math/rad", float_n, "a", "value = $a * pi / 180"},
    {"math/deg", float_n, "a", "value = $a * 180 / pi"},
    {"math/sin", float_n, "a", "value = sin($a)"},
    {"math/cos", float_n, "a", "value = cos($a)"},
    {"math/tan", float_n, "a", "value = tan($a)"},
    {"math/asin", float_n, "a", "value = asin($a)"},
    {"math/acos", float_n, "a", "value = acos($a)"},
    {"math/atan", float_n, "a", "value = atan($a)"},
    {"math/sinh", float_n, "a", "value = sinh($a)"},
    {"math/cosh", float_n, "a", "value = cosh($a)"},
    {"math/tanh", float_n, "a", "value = tanh($a)"},
    {"math/asinh", float_n, "a", "value = asinh($a)"},
    {"math/acosh", float_n, "a", "value = acosh($a)"},
    {"math/atanh", float_n, "a", "value = atanh($a)"},
    {"math/exp", float_n, "a", "value = exp($a)"},
    {"math/log", float_n, "a", "value = log($a)"},
    {"math/log2", float_n, "a", "value = log2($a)"},
    {"math/log10", float_n, "a", "value = log10($a)"},
    {"math/sqrt", float_n, "a", "value = sqrt($a)"},
    {"math/cbrt", float_n, "a", "value = cbrt($a)"},
    {"math/atan2", float_n, "a b", "value = atan2($a, $b)"},
    {"math/pow", float_n, "a b", "value = each Power($a, $b)"},

    // Vectors
    {"math/length", float_n, "a", "value:float = Magnitude#($a)"},
    {"math/normalize", float_n, "a",
     "Size:float = Magnitude#($a); isValid:bool = $Size > 0 and $Size < inf; "
     "value = select($isValid, $a / $Size, $Zero)"},
    {"math/dot", float_n, "a b", "value:float = dot($a, $b)"},
    {"math/cross", float3, "a b", "value = cross($a, $b)"},
    {"math/rotate2D", float2, "a angle:float", "value = rotate($a, $angle)"},
    {"math/rotate3D", float3, "a rotation:float4", "value = rotate($a, $rotation)"},
    {"math/transform", 0, "a:float2 b:float2x2", "value:float2 = $b * $a"},
    {"math/transform", 0, "a:float3 b:float3x3", "value:float3 = $b * $a"},
    {"math/transform", 0, "a:float4 b:float4x4", "value:float4 = $b * $a"},
    {"math/slerp", float2, "a b c:float",
     "From:float = length($a); To:float = length($b); A = $a / $From; B = $b / $To; "
     "Angle:float = acos(clamp(dot($A, $B), -1, 1)); "
     "Turned = rotate($A, $c * select(cross($A, $B) < 0, -$Angle, $Angle)); "
     "value = select($From < 1e-12 or $To < 1e-12, lerp($a, $b, $c), $Turned * lerp($From, "
     "$To, $c))"},
    {"math/slerp", float3, "a b c:float",
     "From:float = length($a); To:float = length($b); A = $a / $From; B = $b / $To; "
     "Angle:float = acos(clamp(dot($A, $B), -1, 1)); "
     "Turned = rotate($A, axis_angle(rotation_axis(rotation_between($A, $B)), $c * $Angle)); "
     "value = select($From < 1e-12 or $To < 1e-12 or $Angle < 1e-6, lerp($a, $b, $c), $Turned "
     "* lerp($From, $To, $c))"},

    // Matrices
    {"math/transpose", matrices, "a", "value = transpose($a)"},
    {"math/determinant", matrices, "a", "value:float = determinant($a)"},
    {"math/inverse", matrices, "a",
     "Size:float = abs(determinant($a)); isValid:bool = $Size > 0 and $Size < inf; "
     "value = select($isValid, inverse($a), $Zero)"},
    {"math/matMul", matrices, "a b", "value = $a * $b"},
    {"math/matCompose", 0, "translation:float3 rotation:float4 scale:float3",
     "value:float4x4 = compose($translation, $rotation, $scale)"},
    {"math/matDecompose", 0, "a:float4x4",
     "translation:float3 = translation_of($a); Scale:float3 = scale_of($a); "
     "Turns:bool = IsScale($Scale); scale:float3 = select($Turns, $Scale, abs($Scale)); "
     "rotation:float4 = select($Turns, vec4(rotation_of($a)), vec4(0, 0, 0, 1))"},
    {"math/matDecompose 2025", 0, "a:float4x4",
     "isValid:bool = IsDecomposable($a); "
     "translation:float3 = select($isValid, translation_of($a), vec3(0, 0, 0)); "
     "scale:float3 = select($isValid, scale_of($a), vec3(1, 1, 1)); "
     "rotation:float4 = select($isValid, vec4(rotation_of($a)), vec4(0, 0, 0, 1))"},

    // Quaternions
    {"math/quatConjugate", float4, "a", "value = $a * vec4(-1, -1, -1, 1)"},
    {"math/quatMul", float4, "a b", "value = vec4(quat($a) * quat($b))"},
    {"math/quatAngleBetween", float4, "a b", "value:float = 2 * acos(dot($a, $b))"},
    {"math/quatFromAxisAngle", 0, "axis:float3 angle:float",
     "value:float4 = vec4($axis * sin(0.5 * $angle), cos(0.5 * $angle))"},
    {"math/quatToAxisAngle", 0, "a:float4",
     "Still:bool = abs($a.w) > 1 - 1e-12; angle:float = select($Still, 0.0, 2 * acos($a.w)); "
     "axis:float3 = select($Still, vec3(1, 0, 0), $a.xyz / sqrt(1 - $a.w * $a.w))"},
    {"math/quatFromDirections", float3, "a b", "value:float4 = vec4(rotation_between($a, $b))"},
    {"math/quatFromUpForward", float3, "up forward",
     "value:float4 = vec4(look_rotation($forward, $up))"},
    {"math/quatSlerp", float4, "a b c:float", "value = vec4(slerp($a, $b, $c))"},

    // Colours, whose matrices are written column by column
    {"math/rgbToOkLCh", scalars, "r g b",
     "Cones:float3 = mat3(0.4122214708, 0.2119034982, 0.0883024619, 0.5363325363, "
     "0.6806995451, 0.2817188376, 0.0514459929, 0.1073969566, 0.6299787005) * vec3($r, $g, "
     "$b); "
     "Lab:float3 = mat3(0.2104542553, 1.9779984951, 0.0259040371, 0.7936177850, "
     "-2.4285922050, 0.7827717662, -0.0040720468, 0.4505937099, -0.8086757660) * "
     "cbrt($Cones); l = $Lab.x; c = length($Lab.yz); h = atan2($Lab.z, $Lab.y)"},
    {"math/rgbFromOkLCh", scalars, "l c h",
     "Roots:float3 = mat3(1, 1, 1, 0.3963377774, -0.1055613458, -0.0894841775, 0.2158037573, "
     "-0.0638541728, -1.2914855480) * vec3($l, $c * cos($h), $c * sin($h)); "
     "Rgb:float3 = mat3(4.0767416621, -1.2684380046, -0.0041960863, -3.3077115913, "
     "2.6097574011, -0.7034186147, 0.2309699292, -0.3413193965, 1.7076147010) * ($Roots * "
     "$Roots * $Roots); r = $Rgb.x; g = $Rgb.y; b = $Rgb.z"},

    // Conversions
    {"type/boolToInt", 0, "a:bool", "value:int = int($a)"},
    {"type/boolToFloat", 0, "a:bool", "value:float = float($a)"},
    {"type/intToBool", 0, "a:int", "value:bool = $a != 0"},
    {"type/intToFloat", 0, "a:int", "value:float = float($a)"},
    {"type/floatToBool", 0, "a:float", "value:bool = abs($a) > 0"},
    {"type/floatToInt", 0, "a:float", "value:int = WrappedInt($a)"},
});
// clang-format on

}  // namespace

std::span<const Formula> formulas() {
  return formula_table;
}

}  // namespace gsg::compiler::import::gltf
