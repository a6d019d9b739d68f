// Reaches a private member of an LLVM class. An explicit instantiation may name one, and defines the function
// that returns it:
//
//     int &privateMemberOf(Owner &);
//     template struct PrivateMember<Owner, int, &Owner::count>;
#pragma once

namespace gyre {

template <typename Owner, typename Type, auto member> struct PrivateMember {
  friend Type &privateMemberOf(Owner &owner) { return owner.*member; }
};

} // namespace gyre
