//! Look at the top {depth} Units of your Reserve, and move one of them to the top.
const depth = 3;

fn action(me) {
    let pick = me.choose("Put which Unit on top?", me.reserve.extract(0, depth));
    if pick != () {
        pick.put("reserve", "top");
    }
}
