## Why each known mistake is wrong

mistake-does-not-sort = It takes the posts in the order of the list, which is not their order on the road.
