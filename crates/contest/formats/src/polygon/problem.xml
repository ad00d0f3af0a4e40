<?xml version="1.0" encoding="UTF-8"?>
<problem revision="1" short-name="[[ name ]]">
    <names>
        [% for statement in statements %]
        <name language="[[ statement.language ]]" value="[[ statement.title ]]"/>
        [% else %]
        <name language="english" value="[[ title ]]"/>
        [% endfor %]
    </names>
    <statements>
        [% for statement in statements %]
        <statement charset="UTF-8" language="[[ statement.language ]]" path="statements/[[ statement.folder ]]/problem.tex" type="application/x-tex"/>
        <statement charset="UTF-8" language="[[ statement.language ]]" path="statements/.html/[[ statement.folder ]]/problem.html" type="text/html"/>
        [% endfor %]
    </statements>
    <judging input-file="[[ input_file ]]" output-file="[[ output_file ]]">
        <testset name="tests">
            <time-limit>[[ milliseconds ]]</time-limit>
            <memory-limit>[[ memory_bytes ]]</memory-limit>
            <test-count>[[ tests | length ]]</test-count>
            <input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests>
                [% for test in tests %]
                <test description="[[ test.name ]]" method="manual"[% if groups %] group="[[ test.group ]]" points="[[ test.points ]]"[% endif %][% if test.is_sample %] sample="true"[% endif %]/>
                [% endfor %]
            </tests>
            [% if groups %]
            <groups>
                [% for group in groups %]
                <group feedback-policy="complete" name="[[ group.number ]]" points="[[ group.points ]]" points-policy="[[ group.policy ]]">
                    [% if group.needs %]
                    <dependencies>
                        [% for need in group.needs %]
                        <dependency group="[[ need ]]"/>
                        [% endfor %]
                    </dependencies>
                    [% endif %]
                </group>
                [% endfor %]
            </groups>
            [% endif %]
        </testset>
    </judging>
    [% if resources %]
    <files>
        <resources>
            [% for file in resources %]
            <file path="files/[[ file ]]"/>
            [% endfor %]
        </resources>
    </files>
    [% endif %]
    <assets>
        <checker type="[[ checker_style ]]">
            <source path="files/[[ checker.file ]]" type="[[ checker.kind ]]"/>
            <copy path="[[ checker_copy ]]"/>
        </checker>
        [% if interactor %]
        <interactor>
            <source path="files/[[ interactor.file ]]" type="[[ interactor.kind ]]"/>
        </interactor>
        [% endif %]
        [% if validators %]
        <validators>
            [% for validator in validators %]
            <validator>
                <source path="files/[[ validator.file ]]" type="[[ validator.kind ]]"/>
            </validator>
            [% endfor %]
        </validators>
        [% endif %]
        <solutions>
            [% for solution in solutions %]
            <solution tag="[[ solution.tag ]]">
                <source path="solutions/[[ solution.source.file ]]" type="[[ solution.source.kind ]]"/>
            </solution>
            [% endfor %]
        </solutions>
    </assets>
</problem>
